//! Holds a player's answers against the truth.

use super::report::{Step, Totals};
use super::{AuditOptions, AuditReport, Case, Cases, MOST_LISTED, Requirement, SideReport};
use crate::commands::build_player::build_player;
use crate::commands::measure::Method;
use crate::commands::{ForfeitCount, Header};
use crate::control::Control;
use crate::error::Result;
use crate::exact::{Claim, Evidence, Scope, Survey, WorstCase};
use crate::game::{Move, MoveSet, MoveWord, Policy, Status, Verdict};
use crate::games::{BoardGame, GameTask};
use crate::notation::{Notated, board_text};
use crate::players::{PlayerSpec, Source};
use crate::search::graph::Edge;
use crate::search::state_graph::StateGraph;

impl GameTask for &AuditOptions {
    type Output = AuditReport;

    fn board_game<G: BoardGame>(self, game: G, control: &Control) -> Result<AuditReport> {
        let game = &game;
        let build = |player: &PlayerSpec| build_player(game, &player.for_probing(), control);
        let (factory, rival) =
            (build(&self.player)?, self.against.as_ref().map(build).transpose()?);
        let whole = StateGraph::of_game(game, control)?;
        // A table or a bot need not know positions that it can never be in.
        let needs_all = rival.is_some() || matches!(self.player.source, Source::Builtin(_));
        let (scope, claim) = match self.require {
            Some(Requirement::Optimal) => (Scope::All, Claim::Optimal),
            Some(Requirement::NeverLoses) if !needs_all => (Scope::Reachable, Claim::WorstCase),
            _ => (Scope::All, Claim::WorstCase),
        };
        let survey = |player, claim| Survey::conduct(game, &whole, player, scope, claim, control);
        let mut own = survey(&factory, claim)?;
        let worst = [WorstCase::of(&mut own, 0)?, WorstCase::of(&mut own, 1)?];
        let rival = rival.as_ref().map(|rival| survey(rival, Claim::WorstCase)).transpose()?;
        let (survey, probe) = (&own, &own.probe);
        let surveys = || std::iter::once(survey).chain(&rival);

        let examiner = Examiner {
            game,
            whole: &whole,
            verdicts: whole.graph.verdicts(),
            survey,
            worst: &worst,
            // At least one, which a failed requirement names.
            most_listed: if self.lists_cases { MOST_LISTED } else { self.shown.max(1) },
        };
        let (positions, mistakes) = (survey.answers().count() as u64, examiner.mistakes());
        let delayed_wins = examiner.delayed_wins();
        let differences = rival.as_ref().map(|rival| examiner.differences(rival));

        let mut report = AuditReport {
            header: Header::new("audit", game.name()),
            player: self.player.label.clone(),
            method: if survey.estimated { Method::Estimated } else { Method::Exact },
            evidence: survey.evidence(),
            partial: survey.cut_short.is_some(),
            cut_short: survey.cut_short.clone(),
            history_dependence: probe.history_dependence(),
            is_slow: probe.budget.ran_out_of_time,
            scope: survey.scope,
            questions: probe.questions,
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
            against: self.against.as_ref().map(|other| other.label.clone()),
            differences,
            forfeits: ForfeitCount::sum(surveys().flat_map(forfeits)),
            requirement: None,
            snapshot: Default::default(),
            shown: self.shown,
        };
        if self.with_snapshot && !survey.estimated {
            let answers =
                survey.answers().map(|(node, policy)| (whole.states[node], policy.clone()));
            report.snapshot.extend(game, answers);
        }
        report.requirement = self.require.map(|requirement| requirement.judge(&report));
        // Only now, since the requirement is about the player alone.
        if let Some(rival) = rival {
            report.method = if rival.estimated { Method::Estimated } else { report.method };
            report.evidence = report.evidence.min(rival.evidence());
            report.cut_short = report.cut_short.or(rival.cut_short);
            report.partial = report.cut_short.is_some();
        }

        Ok(report)
    }
}

pub fn forfeits<'a, G: Notated>(survey: &'a Survey<G>) -> impl Iterator<Item = ForfeitCount> + 'a {
    survey.probe.forfeits.iter().cloned().map(|forfeit| ForfeitCount {
        player: survey.probe.factory.label.clone(),
        reason: forfeit.reason,
        count: 1,
        unit: "position",
        detail: forfeit.detail,
    })
}

struct Examiner<'a, G: Notated> {
    game: &'a G,
    whole: &'a StateGraph<G>,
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
            let seat = self.game.mover(&self.whole.states[node]);
            let is_won = |status| matches!(status, Status::Over(end) if end.winner() == Some(seat));
            let wins = self.moves(node, |edge| is_won(self.whole.graph.status(edge.child)));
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
        let is_certain = !self.survey.estimated && self.survey.cut_short.is_none();
        let mut state = self.game.initial();
        let step = |&mv: &Move| {
            let node = self.whole.node(self.game, &state);
            let keeps_value = node.is_some_and(|node| self.best(node).contains(mv));
            let is_mistake = self.game.mover(&state) == seat && !keeps_value;
            let cell = self.game.cell(&state, mv);
            self.game.play(&mut state, mv);
            Step { cell, after: self.game.picture(&state), is_mistake }
        };
        SideReport {
            name: self.game.seat_name(seat),
            never_loses: loss.is_zero() && is_certain,
            caveat: self.survey.evidence().and_then(Evidence::caveat),
            worst_loss: loss.clone(),
            losing_line: losing_line.as_ref().map(|line| self.names(line.iter().copied())),
            steps: losing_line.iter().flatten().map(step).collect(),
            ends_in_forfeit: !self.game.legal(&state).is_empty(),
        }
    }

    /// The positions for which `find` gives moves to hold the player's against.
    fn cases(&self, find: &dyn Fn(usize, &Policy) -> Option<MoveSet>) -> Cases {
        let found = self.survey.answers().filter(|&(node, policy)| find(node, policy).is_some());
        let mut found = Vec::from_iter(found.map(|(node, _)| {
            let state = &self.whole.states[node];
            let reachable = self.worst[self.game.mover(state)].arises[node];
            (!reachable, self.game.move_number(state), node)
        }));
        found.sort_unstable();
        let case = |&(unreachable, move_number, node): &(bool, usize, usize)| {
            let (state, policy) = (&self.whole.states[node], self.survey.policies[node].as_ref()?);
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
                squares: squares
                    .map(|moves| moves.into_iter().map(|mv| self.game.cell(state, mv)).collect()),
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
        let edges = self.whole.graph.edges(node).iter();
        edges.filter(|edge| is_wanted(edge)).map(|edge| edge.mv).collect()
    }

    fn names(&self, moves: impl IntoIterator<Item = Move>) -> Vec<MoveWord> {
        moves.into_iter().map(|mv| self.game.move_word(mv)).collect()
    }
}
