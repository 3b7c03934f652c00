//! Tests of the `tttbench` binary, in one executable so that it is linked once.

mod matches;
mod output;
mod support;
mod tree;
