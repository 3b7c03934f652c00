//! The source of the Python adapter, which the binary carries so that the package need not be
//! installed.

use tttbench_runner::engines::python::AdapterSource;

macro_rules! modules {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../python/tttbench/_adapter/", $name, ".py")))),*]
    };
}

pub const ADAPTER: AdapterSource = AdapterSource {
    boot: include_str!("../../python/tttbench/_adapter/boot.py"),
    modules: modules!(
        "errors",
        "replies",
        "names",
        "saved",
        "reach",
        "aliases",
        "memory",
        "generators",
        "outcomes",
        "adapted",
        "deciding",
        "asking",
        "series",
        "kaggle",
        "openspiel",
        "styles",
        "sources",
        "effects",
        "stand_ins",
        "top_level",
        "importing",
        "loading",
        "remote",
        "serve",
        "board/calls",
        "board/candidates",
        "board/choosing",
        "board/code",
        "board/contest",
        "board/entry",
        "board/evidence",
        "board/examples",
        "board/forgotten",
        "board/frameworks",
        "board/global_board",
        "board/inference",
        "board/layout",
        "board/marks",
        "board/pauses",
        "board/placing",
        "board/player",
        "board/probes",
        "board/question",
        "board/reading",
        "board/refusals",
        "board/shape",
        "board/source",
        "board/terms",
        "board/trial",
        "board/unreadable",
        "board/widgets",
        "board/words"
    ),
};
