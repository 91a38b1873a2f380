//! Makes a talk of each node of the flow.

mod lines;

use std::collections::HashMap;

use greenroom_story::source::{
    Arm, BinaryOp, Choice, Expr, Guard, Line, Span, Step, StepKind, Talk, Target,
};
use greenroom_story::{Diagnostic, Locale, StoryBuilder};

use super::object::{Id, Object, Role};
use super::project::Project;
use super::script::{FALLBACK, Statement, seen_fact};
use super::scripts::Scripts;
use super::terms::{self, Term};
use super::ways::{self, Effort, Goal, Way, Ways};
use lines::{Fragment, Lines};

/// What all of an export's look-aheads may cost together, beyond a share for each object.
const MOST_WORK: usize = 20_000_000;
const WORK_FOR_EACH: usize = 200;

/// The text of the options that articy has none for.
const LEAVE: &str = "(Leave)";
const SILENCE: &str = "…";

type Steps = Vec<Step<'static>>;

struct Lowerer<'a> {
    project: &'a Project<'a>,
    scripts: &'a Scripts,
    lines: Lines<'a>,
    fragments: HashMap<usize, Fragment>,
    builder: &'a mut StoryBuilder,
    effort: Effort,
}

/// The ways to one goal, which a menu shows as one option.
struct Branch {
    goal: Goal,
    guard: Option<Term>,
    steps: Steps,
}

pub(super) fn add_talks(
    project: &Project,
    scripts: &Scripts,
    base: &Locale,
    builder: &mut StoryBuilder,
) {
    let lines = Lines {
        project,
        scripts,
        base,
    };
    let fragments = lines.add(builder);
    let mut lowerer = Lowerer {
        project,
        scripts,
        lines,
        fragments,
        builder,
        effort: Effort::default(),
    };
    let mut nodes: Vec<_> = (0..project.objects.len()).collect();
    nodes.retain(|node| project.objects[*node].role != Role::Data);
    // Dialogues and flow fragments head any list of talks.
    nodes.sort_by_key(|node| project.objects[*node].role != Role::Container);
    for node in nodes {
        lowerer.node(node);
    }
    for (name, (owner, statements)) in &scripts.in_templates {
        let span = project.objects[*owner].span;
        let mut talk = Talk::new(name, span, lowerer.steps(statements, span));
        talk.untracked = true;
        talk.headers.push(("articy_class".into(), "Script".into()));
        lowerer.builder.add_talk(&talk);
    }
}

fn branch(arms: impl IntoIterator<Item = (Option<Term>, Steps)>, span: Span) -> Steps {
    let mut open = Vec::new();
    for (guard, steps) in arms {
        let is_last = guard.is_none();
        if is_last && open.is_empty() {
            return steps;
        }
        open.push(Arm::new(Guard::new(guard, false), span, steps));
        if is_last {
            break;
        }
    }
    if open.is_empty() {
        Vec::new()
    } else {
        vec![Step::new(StepKind::Branch(open), span)]
    }
}

impl Lowerer<'_> {
    fn node(&mut self, index: usize) {
        let object = &self.project.objects[index];
        let mut steps = Vec::new();
        if let Some(fragment) = self.fragments.get(&index) {
            steps = self.steps(
                self.scripts.visit(self.project, index).as_slice(),
                object.span,
            );
            let line = fragment.line.clone();
            steps.extend(line.map(|line| Step::new(StepKind::Line(line), object.span)));
            if let [pin] = &object.outputs[..] {
                steps.extend(self.steps(self.scripts.instructions(pin.id), object.span));
            }
        }
        let allowed = MOST_WORK + WORK_FOR_EACH * self.project.objects.len();
        if self.effort.work <= allowed {
            match ways::find(
                self.project,
                self.scripts,
                self.builder,
                index,
                &mut self.effort,
            ) {
                Ok(ways) if self.effort.work <= allowed => steps.extend(self.onward(object, ways)),
                _ => {
                    let message = format!(
                        "too many ways and scripts lie between {object} and the next dialogue fragments: \
                         the limit is {} steps from one node, and {allowed} in all",
                        ways::MOST_WORK
                    );
                    let error = Diagnostic::error("limit", message).with_remedy(
                        "put a dialogue fragment, even an empty one, right after the flow splits",
                    );
                    self.builder.report(object.span, error);
                }
            }
        }
        let mut talk = Talk::new(&object.name, object.span, steps);
        talk.untracked = object.role != Role::Container;
        talk.headers = self
            .headers(object)
            .into_iter()
            .map(|(key, value)| (key.into(), value.into()))
            .collect();
        self.builder.add_talk(&talk);
    }

    fn headers(&self, object: &Object) -> Vec<(String, String)> {
        let project = self.project;
        let parent = project
            .with_id(Id::of(&object.properties["Parent"]))
            .map(|parent| &project.objects[parent]);
        let is_fragment = object.role == Role::Fragment;
        let own = [
            ("articy_id", Some(object.id.to_string())),
            ("articy_class", Some(object.class.clone())),
            (
                "parent",
                parent
                    .filter(|parent| parent.role == Role::Container)
                    .map(|parent| parent.name.clone()),
            ),
            ("display_name", project.original(object, "DisplayName")),
            (
                "description",
                project.original(object, "Text").filter(|_| !is_fragment),
            ),
        ];
        let own = own
            .into_iter()
            .filter_map(|(key, value)| Some((key.to_owned(), value?)));
        let template = self.lines.template(object).into_iter();
        own.chain(template.map(|(path, value)| (path, value.to_string())))
            .collect()
    }

    fn steps(&self, statements: &[Statement], span: Span) -> Steps {
        let plain =
            |term: &Term| terms::replacing(term.clone(), FALLBACK, &Expr::literal(false, span));
        let kinds = statements.iter().flat_map(|statement| match statement {
            Statement::Set(fact, value) => vec![StepKind::Set(fact.clone().into(), plain(value))],
            Statement::Evaluate(call) => vec![StepKind::Evaluate(plain(call))],
            Statement::ForgetSeen => {
                let forget = |object: &usize| {
                    StepKind::Set(
                        seen_fact(self.project, *object).into(),
                        Expr::literal(0, span),
                    )
                };
                self.scripts.uses.counted.iter().map(forget).collect()
            }
        });
        kinds.map(|kind| Step::new(kind, span)).collect()
    }

    /// A menu if several ways are open or one has menu text, or else the way that is open.
    fn onward(&mut self, object: &Object, found: Ways) -> Steps {
        let Ways {
            mut ways,
            preparation: mut steps,
            kept,
            has_split,
            loops_after_split,
        } = found;
        let span = object.span;
        for (fact, kind) in kept {
            self.builder.declare_fact(&fact, kind.default_value(), span);
        }
        if loops_after_split {
            let message = format!("one of the ways on from {object} goes round a loop of scripts");
            let warning = Diagnostic::warning("articy-flow", message).with_remedy(
                "it is taken only when no other is open; put a dialogue fragment before the loop",
            );
            self.builder.report(span, warning);
        }
        steps.extend(self.fall_back(object, &mut ways));

        let (offered, quiet): (Vec<_>, Vec<_>) = ways.into_iter().partition(|way| way.is_offered);
        let branches = self.merge(offered, span);
        let has_menu_text = |branch: &Branch| match branch.goal {
            Goal::Node(node) => self.fragments[&node].has_menu_text,
            Goal::End => false,
        };
        let (worded, wordless): (Vec<_>, Vec<_>) =
            branches.iter().partition(|branch| has_menu_text(branch));
        let mut reasons: Vec<_> = worded.iter().map(|branch| branch.guard.clone()).collect();
        if has_split && wordless.len() > 1 {
            reasons.push(several(&wordless, span));
        }
        let mut arms = Vec::new();
        if !reasons.is_empty() {
            let options = branches.iter().map(|branch| {
                let guard = Guard::new(branch.guard.clone(), false);
                Choice::new(self.label(object, branch.goal), guard, branch.steps.clone())
            });
            let menu = Step::new(StepKind::Choice(options.collect()), span);
            arms.push((terms::any(reasons, span), vec![menu]));
        }
        arms.extend(
            wordless
                .iter()
                .map(|branch| (branch.guard.clone(), branch.steps.clone())),
        );
        arms.extend(
            quiet
                .iter()
                .map(|way| (way.guard.clone(), self.take(way, span))),
        );
        steps.extend(branch(arms, span));
        steps
    }

    /// `fallback()` is true when no way would be open without it.
    fn fall_back(&mut self, object: &Object, ways: &mut [Way]) -> Option<Step<'static>> {
        let mut guards = ways.iter().filter_map(|way| way.guard.as_ref());
        if !guards.any(|guard| terms::mentions(guard, FALLBACK)) {
            return None;
        }
        let (fact, span) = (format!("articy.{}.fallback", object.id), object.span);
        self.builder.declare_fact(&fact, false.into(), span);
        let never = Expr::literal(false, span);
        let leading_on = ways
            .iter()
            .filter(|way| way.is_offered || way.goal != Goal::End);
        let without =
            leading_on.map(|way| Some(terms::replacing(way.guard.clone()?, FALLBACK, &never)));
        let is_needed = terms::any(without, span).map_or(never.clone(), terms::not);
        for way in ways {
            let kept = Expr::fact(fact.clone(), span);
            way.guard = way
                .guard
                .take()
                .map(|guard| terms::replacing(guard, FALLBACK, &kept));
        }
        Some(Step::new(StepKind::Set(fact.into(), is_needed), span))
    }

    fn take(&self, way: &Way, span: Span) -> Steps {
        let mut steps = self.steps(&way.effects, span);
        if let Goal::Node(node) = way.goal {
            let talk = Target::Named(self.project.objects[node].name.clone().into());
            steps.push(Step::new(StepKind::Jump(talk), span));
        }
        steps
    }

    fn merge(&self, ways: Vec<Way>, span: Span) -> Vec<Branch> {
        let (mut groups, mut places) = (Vec::<Vec<Way>>::new(), HashMap::new());
        for way in ways {
            let place = *places.entry(way.goal).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(way);
        }
        let merged = groups.iter().map(|ways| {
            // The option was open, so if no earlier way is, the last one is.
            let arms = ways.iter().enumerate().map(|(nth, way)| {
                (
                    way.guard.clone().filter(|_| nth + 1 < ways.len()),
                    self.take(way, span),
                )
            });
            Branch {
                goal: ways[0].goal,
                guard: terms::any(ways.iter().map(|way| way.guard.clone()), span),
                steps: branch(arms, span),
            }
        });
        merged.collect()
    }

    fn label(&self, menu: &Object, goal: Goal) -> Line<'static> {
        let (target, own, stock) = match goal {
            Goal::Node(node) => (
                self.project.objects[node].id.to_string(),
                self.fragments[&node].label.clone(),
                SILENCE,
            ),
            Goal::End => ("leave".to_owned(), None, LEAVE),
        };
        let mut label = own.unwrap_or_else(|| {
            let mut label = Line::new("", menu.span);
            label.text = Some(stock.into());
            label
        });
        label.id = format!("{target}_at_{}", menu.id).into();
        label
    }
}

/// Whether more than one of these is open.
fn several(branches: &[&Branch], span: Span) -> Option<Term> {
    let guards: Vec<_> = branches
        .iter()
        .filter_map(|branch| branch.guard.clone())
        .collect();
    match branches.len() - guards.len() {
        0 => {
            let counts = guards
                .into_iter()
                .map(|guard| Expr::call("number", vec![guard], span));
            let open = terms::join(BinaryOp::Add, counts.collect())?;
            Some(Expr::binary(
                BinaryOp::Greater,
                open,
                Expr::literal(1, span),
            ))
        }
        1 => terms::join(BinaryOp::Or, guards),
        _ => None,
    }
}
