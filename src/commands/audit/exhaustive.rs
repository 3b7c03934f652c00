//! Compares a player's answers with perfect play in every position.

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::Result;
use tttbench_core::exact::{Claim, Evidence, Scope, Survey, WorstCase};
use tttbench_core::game::{Move, MoveSet, MoveWord, Policy, Status, Verdict};
use tttbench_core::notation::{Standing, board_text};
use tttbench_core::players::Kind;
use tttbench_core::search::annotation::Annotation;
use tttbench_core::search::graph::Edge;
use tttbench_core::search::state_graph::StateGraph;
use tttbench_core::stats::Fraction;

use super::accuracy::Tally;
use super::answer::Answer;
use super::clues::clues;
use super::comparison::Other;
use super::{Audit, AuditReport, Blunders, Cases, Comparison, Grades, Requirement, SideReport};
use crate::commands::ForfeitCount;
use crate::commands::annotated_game::AnnotatedGame;
use crate::commands::measure::Method;

impl Audit<'_> {
    pub(super) fn examine(&self, whole: &StateGraph<AnyGame>) -> Result<AuditReport> {
        let Self { options, game, control, .. } = *self;
        // A table or a bot need not know positions that it can never be in.
        let needs_all = self.rival.is_some()
            || options.min_accuracy.is_some()
            || self.is_builtin
            || options.is_of_a_class && self.player.kind == Kind::External;
        let (scope, claim) = match options.require {
            Some(Requirement::Optimal | Requirement::NoBlunders) => (Scope::All, Claim::Optimal),
            Some(Requirement::NeverLoses) if !needs_all => (Scope::Reachable, Claim::WorstCase),
            _ => (Scope::All, Claim::WorstCase),
        };
        let survey = |player, claim| {
            Survey::conduct(game, whole, player, (scope, options.sides), claim, control)
        };
        let mut own = survey(&self.player, claim)?;
        let worst = [WorstCase::of(&mut own, 0)?, WorstCase::of(&mut own, 1)?];
        let rival = self.rival.as_ref().map(|rival| survey(rival, Claim::WorstCase)).transpose()?;
        let (survey, probe) = (&own, &own.probe);

        let (verdicts, max_listed) = (whole.graph.verdicts(), options.max_listed());
        let examiner = Examiner { game, whole, verdicts, survey, worst: &worst, max_listed };
        let (positions, mistakes) = (survey.answers().count() as u64, examiner.mistakes());
        let is_exact = !survey.estimated && survey.cut_short.is_none();
        let accuracy = examiner.accuracy();
        // `no-blunders` is about every position, but a bot that errs was asked after every order
        // of moves only in its own games.
        let has_untried_orders = options.require == Some(Requirement::NoBlunders)
            && mistakes.total > 0
            && !probe.is_blind_to_history()
            && probe.history_dependence().is_none();
        let evidence = survey.evidence().map(|evidence| match evidence {
            Evidence::EveryHistory if has_untried_orders => Evidence::SpotChecks,
            _ => evidence,
        });
        let [first, second] =
            [0, 1].map(|seat| options.sides.has(seat).then(|| examiner.side(seat)));
        let (delayed_wins, wins_at_risk) = examiner.delayed_wins(is_exact);
        let (comparison, differences) = match (&rival, &options.baseline) {
            (Some(rival), _) => Some(examiner.compare(
                &|it| Some(Other::new(rival.policies[it.index].as_ref()?, &it.right)),
                rival.estimated,
            )),
            (None, saved) => {
                saved.as_ref().map(|saved| examiner.compare(&|it| saved.at(game, it), false))
            }
        }
        .unzip();
        let mut report = AuditReport {
            method: if survey.estimated { Method::Estimated } else { Method::Exact },
            evidence,
            cut_short: survey.cut_short.clone(),
            history_dependence: probe.history_dependence(),
            is_slow: probe.budget.ran_out_of_time,
            scope: survey.scope,
            questions: probe.questions,
            positions,
            optimal: Some(positions - mistakes.total),
            // Accuracy over only the player's own games could not be compared with any other.
            accuracy: (if is_exact { accuracy.exact() } else { accuracy.sampled() })
                .filter(|_| survey.scope == Scope::All),
            clues: if mistakes.total > 0 { clues(game, examiner.answers()) } else { Vec::new() },
            exploitability: is_exact.then(|| examiner.exploitability()),
            first,
            second,
            mistakes,
            blunders: Blunders::of(game, examiner.answers(), options.max_blunders_listed()),
            delayed_wins,
            wins_at_risk,
            differences,
            comparison,
            forfeits: ForfeitCount::sum(std::iter::once(survey).chain(&rival).flat_map(forfeits)),
            ..self.blank_report()
        }
        .concluded(options);
        if options.with_snapshot && !survey.estimated {
            let answers =
                survey.answers().map(|(node, policy)| (whole.states[node].clone(), policy.clone()));
            report.snapshot.extend(game, answers);
            report.grades = options.min_accuracy.is_some().then(|| examiner.grades());
        }
        // Compared after the verdict, since the requirement is about the player alone.
        if let Some(rival) = rival {
            report.method = if rival.estimated { Method::Estimated } else { report.method };
            report.evidence = report.evidence.min(rival.evidence());
            report.cut_short = report.cut_short.or(rival.cut_short);
            report.partial = report.cut_short.is_some();
        }
        Ok(report)
    }
}

pub fn forfeits<'a>(survey: &'a Survey) -> impl Iterator<Item = ForfeitCount> + 'a {
    let label = &survey.probe.factory.label;
    survey.probe.forfeits.iter().map(|forfeit| ForfeitCount::in_position(label, forfeit))
}

struct Examiner<'a> {
    game: &'a AnyGame,
    whole: &'a StateGraph<AnyGame>,
    /// By node, for the first seat.
    verdicts: Vec<Verdict>,
    survey: &'a Survey<'a>,
    worst: &'a [WorstCase; 2],
    max_listed: usize,
}

impl Examiner<'_> {
    /// Each decisive position's node and answer, with its best moves and its legal ones.
    fn decisions(&self) -> impl Iterator<Item = (usize, &Policy, [MoveSet; 2])> {
        self.survey.answers().filter_map(|(node, policy)| {
            let (best, legal) = (self.best(node), self.moves(node, |_| true));
            (best != legal).then_some((node, policy, [best, legal]))
        })
    }

    fn answers(&self) -> impl Iterator<Item = Answer<'_>> {
        self.survey.answers().map(|(node, policy)| self.answer(node, policy))
    }

    fn answer<'a>(&'a self, node: usize, policy: &'a Policy) -> Answer<'a> {
        let (state, for_first) = (&self.whole.states[node], self.verdicts[node]);
        let seat = self.game.mover(state);
        Answer {
            index: node,
            state,
            policy,
            right: self.best(node),
            value: Some([for_first, for_first.opposite()][seat]),
            reachable: Some(self.worst[seat].arises[node]),
            history: None,
        }
    }

    fn accuracy(&self) -> Tally {
        let mut tally = Tally::default();
        self.decisions().for_each(|(_, policy, [best, legal])| tally.add(policy, &best, &legal));
        tally
    }

    fn grades(&self) -> Grades {
        let chances = self.decisions().map(|(node, policy, [best, _])| {
            (board_text(self.game, &self.whole.states[node]), policy.chance_of(&best))
        });
        Grades { chances: chances.collect() }
    }

    /// What the best opponent gains over its result against perfect play, as a mean over the
    /// audited sides. If both are audited, the results against perfect play cancel out.
    fn exploitability(&self) -> Fraction {
        let value = self.verdicts[self.whole.graph.root()];
        let due = |seat| Fraction::new([value.opposite(), value][seat] as u8, 1u8);
        let gain = |seat: usize| self.worst[seat].opponents_points.minus(&due(seat));
        Fraction::mean(&Vec::from_iter(self.survey.sides.seats().map(gain)))
    }

    fn mistakes(&self) -> Cases {
        self.cases(&|node, policy| self.errs(node, policy).then(|| self.best(node)))
    }

    /// The positions where the player puts off a win, and in how many it may not win after all.
    fn delayed_wins(&self, is_exact: bool) -> (Cases, u64) {
        let wins_put_off = |node: usize, policy: &Policy| {
            let seat = self.game.mover(&self.whole.states[node]);
            let is_won = |status| matches!(status, Status::Over(end) if end.winner() == Some(seat));
            let wins = self.moves(node, |edge| is_won(self.whole.graph.status(edge.child)));
            let delays = !wins.is_empty() && !(policy.moves() - &wins).is_empty();
            (delays && !self.errs(node, policy)).then_some(wins)
        };
        let mut cases = self.cases(&wins_put_off);
        // Sampled or incomplete answers cannot show that the player always wins.
        if !is_exact || cases.total == 0 {
            return (cases, 0);
        }
        let converts = self.converted_wins();
        cases.listed.iter_mut().for_each(|case| case.still_wins = Some(converts[case.node]));
        let is_at_risk =
            |&(node, policy): &_| wins_put_off(node, policy).is_some() && !converts[node];
        (cases, self.survey.answers().filter(is_at_risk).count() as u64)
    }

    /// By node: whether one side can force a win, and the player on that side wins against every defence.
    fn converted_wins(&self) -> Vec<bool> {
        let graph = &self.whole.graph;
        graph.fold(|node, converts: &[bool]| {
            let value = self.verdicts[node];
            let keeps = |edge: &Edge| self.verdicts[edge.child] == value && converts[edge.child];
            match graph.status(node) {
                _ if value == Verdict::Draw => false,
                Status::Over(_) => true,
                Status::Turn(seat) if value == [Verdict::Win, Verdict::Loss][seat] => {
                    let own = self.survey.policies[node]
                        .as_ref()
                        .map(Policy::moves)
                        .cloned()
                        .unwrap_or_default();
                    !own.is_empty() && (own - self.moves(node, keeps)).is_empty()
                }
                Status::Turn(_) => graph.edges(node).iter().all(keeps),
            }
        })
    }

    fn compare(
        &self,
        other_at: &dyn Fn(&Answer) -> Option<Other>,
        is_other_estimated: bool,
    ) -> (Comparison, Cases) {
        let are_estimates = self.survey.estimated || is_other_estimated;
        let (comparison, cases) =
            Comparison::of(self.game, self.answers(), other_at, are_estimates, self.max_listed);
        (Comparison { is_exact: !are_estimates, ..comparison }, cases)
    }

    fn side(&self, seat: usize) -> SideReport {
        let WorstCase { loss, losing_line, .. } = &self.worst[seat];
        let is_certain = !self.survey.estimated && self.survey.cut_short.is_none();
        let game = losing_line.as_ref().map(|line| self.annotated(line, seat));
        SideReport {
            name: self.game.seat_name(seat),
            seat,
            never_loses: loss.is_zero() && is_certain,
            loses_by_force: self.verdicts[self.whole.graph.root()]
                == [Verdict::Loss, Verdict::Win][seat],
            caveat: self.survey.evidence().and_then(Evidence::caveat),
            worst_loss: Some(loss.clone()),
            losing_line: losing_line.as_ref().map(|line| self.names(line.iter().copied())),
            ends_in_forfeit: game.as_ref().is_none_or(|game| game.standing == Standing::Playing),
            game,
            losses: None,
        }
    }

    fn annotated(&self, line: &[Move], seat: usize) -> AnnotatedGame {
        let (game, root) = (self.game, &self.whole.states[self.whole.graph.root()]);
        let mut annotations = Annotation::unsolved(game, root, line);
        for it in &mut annotations {
            let nodes =
                [it.state.clone(), game.after(&it.state, it.mv)].map(|at| self.whole.node(&at));
            let for_mover = |value: Verdict| [value, value.opposite()][game.mover(&it.state)];
            [it.before, it.after] = nodes.map(|node| Some(for_mover(self.verdicts[node?])));
            it.best = nodes[0].map(|node| self.best(node));
        }
        AnnotatedGame::new(game, root, &annotations, &[seat])
    }

    /// The positions for which `find` returns moves to compare with the player's.
    fn cases(&self, find: &dyn Fn(usize, &Policy) -> Option<MoveSet>) -> Cases {
        let found = self.answers().filter(|it| find(it.index, it.policy).is_some());
        let mut found =
            Vec::from_iter(found.map(|it| {
                (it.reachable == Some(false), self.game.move_number(it.state), it.index)
            }));
        found.sort_unstable();
        let case = |&(_, _, node): &(bool, Option<usize>, usize)| {
            let policy = self.survey.policies[node].as_ref()?;
            Some(self.answer(node, policy).case(self.game, find(node, policy)?))
        };
        Cases {
            listed: found.iter().take(self.max_listed).filter_map(case).collect(),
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
