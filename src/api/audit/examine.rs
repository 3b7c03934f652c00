//! Holds a player's answers against the truth.

use super::report::{Step, Totals};
use super::{Audit, AuditReport, Case, Cases, Requirement, SideReport};
use crate::api::{ForfeitCount, Header, Method};
use crate::control::Control;
use crate::error::Result;
use crate::exact::{Claim, Evidence, Scope, Survey, WorstCase};
use crate::game::{Move, MoveSet, MoveWord, Policy, Status, Verdict};
use crate::notation::{Notated, board_text};
use crate::players::{Roster, Source, enlist};
use crate::search::atlas::Atlas;
use crate::search::graph::Edge;

pub fn examine<G: Notated + Roster>(
    game: &G,
    audit: &Audit,
    control: &Control,
) -> Result<AuditReport> {
    let entrant = enlist(game, &audit.player.for_probing(), control)?;
    let rival = audit
        .against
        .as_ref()
        .map(|other| enlist(game, &other.for_probing(), control))
        .transpose()?;
    let atlas = Atlas::of_game(game, control)?;
    // A table or a bot need not know positions that it can never be in.
    let needs_all = rival.is_some() || matches!(audit.player.source, Source::Builtin(_));
    let scope = if needs_all || audit.require != Some(Requirement::NeverLoses) {
        Scope::All
    } else {
        Scope::Reachable
    };
    let claim =
        if audit.require == Some(Requirement::Optimal) { Claim::Optimal } else { Claim::WorstCase };
    let mut survey = Survey::conduct(game, &atlas, &entrant, scope, claim, control)?;
    let worst = [WorstCase::of(&mut survey, 0)?, WorstCase::of(&mut survey, 1)?];
    let rival = rival
        .as_ref()
        .map(|rival| Survey::conduct(game, &atlas, rival, Scope::All, Claim::WorstCase, control))
        .transpose()?;
    let surveys = || std::iter::once(&survey).chain(&rival);

    let cut_short = surveys().find_map(|survey| survey.cut_short.clone());
    let examiner = Examiner {
        game,
        atlas: &atlas,
        verdicts: atlas.graph.verdicts(),
        survey: &survey,
        worst: &worst,
        most_listed: audit.most_listed(),
    };
    let (positions, mistakes) = (survey.answers().count() as u64, examiner.mistakes());
    let delayed_wins = examiner.delayed_wins();
    let differences = rival.as_ref().map(|rival| examiner.differences(rival));
    let mut report = AuditReport {
        header: Header::new("audit", audit.game),
        player: audit.player.label.clone(),
        method: if surveys().any(|survey| survey.estimated) {
            Method::Estimated
        } else {
            Method::Exact
        },
        evidence: surveys().map(Survey::evidence).fold(Evidence::ByConstruction, Evidence::min),
        partial: cut_short.is_some(),
        cut_short,
        history_dependence: survey
            .probe
            .history_dependence()
            .filter(|_| survey.probe.log.variation.is_none()),
        scope: survey.scope,
        questions: survey.probe.questions,
        positions,
        optimal: positions - mistakes.total,
        first: examiner.side(0),
        second: examiner.side(1),
        totals: Totals {
            mistakes: mistakes.total,
            delayed_wins: delayed_wins.total,
            differences: differences.as_ref().map(|cases| cases.total),
        },
        mistakes,
        delayed_wins,
        against: audit.against.as_ref().map(|other| other.label.clone()),
        differences,
        forfeits: ForfeitCount::sum(surveys().flat_map(forfeits)),
        requirement: None,
        repertoire: Default::default(),
        shown: audit.shown,
    };
    if audit.with_repertoire && !survey.estimated {
        report.repertoire.extend(
            game,
            survey.answers().map(|(node, policy)| (atlas.states[node], policy.clone())),
        );
    }
    report.requirement = audit.require.map(|requirement| requirement.judge(&report));
    Ok(report)
}

pub fn forfeits<'a, G: Notated>(survey: &'a Survey<G>) -> impl Iterator<Item = ForfeitCount> + 'a {
    survey.probe.forfeits.iter().cloned().map(|forfeit| ForfeitCount {
        player: survey.probe.entrant.label.clone(),
        reason: forfeit.reason,
        count: 1,
        unit: "position",
        detail: forfeit.detail,
    })
}

struct Examiner<'a, G: Notated> {
    game: &'a G,
    atlas: &'a Atlas<G>,
    /// By node, for the first seat.
    verdicts: Vec<Verdict>,
    survey: &'a Survey<'a, G>,
    worst: &'a [WorstCase; 2],
    most_listed: usize,
}

impl<G: Notated> Examiner<'_, G> {
    fn mistakes(&self) -> Cases {
        self.cases(&|node, policy| self.errs(node, policy).then(|| self.best(node)))
    }

    fn delayed_wins(&self) -> Cases {
        self.cases(&|node, policy| {
            let seat = self.game.mover(&self.atlas.states[node]);
            let wins = self.moves(node, |edge| {
                matches!(self.atlas.graph.status(edge.child), Status::Over(outcome) if outcome.verdict(seat) == Verdict::Win)
            });
            let delays = !wins.is_empty() && !(policy.moves() - wins).is_empty();
            (delays && !self.errs(node, policy)).then_some(wins)
        })
    }

    fn differences(&self, rival: &Survey<G>) -> Cases {
        // Samples of two equal players would differ in their weights.
        let by_moves_alone = self.survey.estimated || rival.estimated;
        let mut cases = self.cases(&|node, policy| {
            let other = rival.policies[node].as_ref()?;
            let differs =
                if by_moves_alone { policy.moves() != other.moves() } else { policy != other };
            differs.then(|| other.moves())
        });
        for case in &mut cases.listed {
            case.other = Some(std::mem::replace(&mut case.best, self.names(self.best(case.node))));
        }
        cases
    }

    fn side(&self, seat: usize) -> SideReport {
        let WorstCase { loss, losing_line, .. } = &self.worst[seat];
        let mut state = self.game.initial();
        let step = |&mv: &Move| {
            let keeps_value =
                self.atlas.node(self.game, &state).is_some_and(|node| self.best(node).contains(mv));
            let is_mistake = self.game.mover(&state) == seat && !keeps_value;
            self.game.play(&mut state, mv);
            Step { mv, after: self.game.picture(&state), is_mistake }
        };
        SideReport {
            name: self.game.seat_name(seat),
            never_loses: loss.is_zero()
                && !self.survey.estimated
                && self.survey.cut_short.is_none(),
            worst_loss: loss.clone(),
            losing_line: losing_line.as_ref().map(|line| self.names(line.iter().copied())),
            steps: losing_line.iter().flatten().map(step).collect(),
        }
    }

    /// The positions for which `find` gives moves to hold the player's against.
    fn cases(&self, find: &dyn Fn(usize, &Policy) -> Option<MoveSet>) -> Cases {
        let found = self.survey.answers().filter(|&(node, policy)| find(node, policy).is_some());
        let mut found = Vec::from_iter(found.map(|(node, _)| {
            let state = &self.atlas.states[node];
            let reachable = self.worst[self.game.mover(state)].arises[node];
            (!reachable, self.game.move_number(state), node)
        }));
        found.sort_unstable();
        let case = |&(unreachable, move_number, node): &(bool, usize, usize)| {
            let (state, policy) = (&self.atlas.states[node], self.survey.policies[node].as_ref()?);
            let (seat, squares) = (self.game.mover(state), [policy.moves(), find(node, policy)?]);
            Some(Case {
                board: board_text(self.game, state),
                plays: self.names(squares[0]),
                best: self.names(squares[1]),
                other: None,
                value: if seat == 0 { self.verdicts[node] } else { self.verdicts[node].opposite() },
                move_number,
                reachable: !unreachable,
                node,
                picture: self.game.picture(state),
                mover: self.game.seat_name(seat),
                squares,
            })
        };
        Cases {
            listed: found.iter().take(self.most_listed).filter_map(case).collect(),
            total: found.len() as u64,
            reachable: found.iter().filter(|found| !found.0).count() as u64,
        }
    }

    fn errs(&self, node: usize, policy: &Policy) -> bool {
        policy.moves().is_empty() || !(policy.moves() - self.best(node)).is_empty()
    }

    /// The moves that keep the game's value.
    fn best(&self, node: usize) -> MoveSet {
        self.moves(node, |edge| self.verdicts[edge.child] == self.verdicts[node])
    }

    fn moves(&self, node: usize, is_wanted: impl Fn(&Edge) -> bool) -> MoveSet {
        self.atlas
            .graph
            .edges(node)
            .iter()
            .filter(|edge| is_wanted(edge))
            .map(|edge| edge.mv)
            .collect()
    }

    fn names(&self, moves: impl IntoIterator<Item = Move>) -> Vec<MoveWord> {
        moves.into_iter().map(|mv| self.game.move_word(mv)).collect()
    }
}
