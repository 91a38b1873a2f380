//! Every script of an export, read once.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use greenroom_story::source::{BinaryOp, Expr, ExprKind};
use greenroom_story::{Diagnostic, StoryBuilder};

use super::object::{Id, Role, text};
use super::project::Project;
use super::script::{FALLBACK, Fault, Reader, Statement, Uses, seen_fact};
use super::terms::{self, Term};

/// The scripts of pins and nodes, by their ids.
#[derive(Default)]
pub(super) struct Scripts {
    conditions: HashMap<Id, Term>,
    instructions: HashMap<Id, Vec<Statement>>,
    /// Instructions in template properties, by the name of the talk that each becomes.
    pub in_templates: BTreeMap<String, (usize, Vec<Statement>)>,
    pub uses: Uses,
    steering: OnceCell<HashSet<String>>,
}

struct Compiler<'a> {
    project: &'a Project<'a>,
    builder: &'a mut StoryBuilder,
    scripts: Scripts,
}

/// A script, and how findings speak of it.
#[derive(Clone, Copy)]
struct Script<'a> {
    owner: usize,
    place: &'a str,
    text: &'a str,
    /// The flow never runs a template's scripts, and articy does not insist that they are valid.
    is_in_flow: bool,
}

impl Scripts {
    pub fn compile(project: &Project, builder: &mut StoryBuilder) -> Self {
        let mut compiler = Compiler {
            project,
            builder,
            scripts: Self::default(),
        };
        if project.export.has_scripts {
            for owner in 0..project.objects.len() {
                compiler.flow(owner);
                compiler.template(owner);
            }
        }
        compiler.check_references();
        compiler.scripts
    }

    pub fn condition(&self, id: Id) -> Option<&Term> {
        self.conditions.get(&id)
    }

    pub fn instructions(&self, id: Id) -> &[Statement] {
        self.instructions.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The facts that conditions read, and those that any of them is worked out from.
    pub fn steering_facts(&self) -> &HashSet<String> {
        self.steering.get_or_init(|| {
            let mut values: HashMap<&str, Vec<&Term>> = HashMap::new();
            for statement in self.instructions.values().flatten() {
                if let Statement::Set(fact, value) = statement {
                    values.entry(fact).or_default().push(value);
                }
            }
            let (mut facts, mut open) = (HashSet::new(), Vec::from_iter(self.conditions.values()));
            while let Some(term) = open.pop() {
                for (part, _) in terms::parts(term) {
                    if let ExprKind::Fact(fact) = &part.kind {
                        facts.insert(fact.to_string());
                        open.extend(values.remove(&**fact).unwrap_or_default());
                    }
                }
            }
            facts
        })
    }

    /// What counts a visit, if any script asks about this object's.
    pub fn visit(&self, project: &Project, object: usize) -> Option<Statement> {
        self.uses.counted.contains(&object).then(|| {
            let (fact, span) = (seen_fact(project, object), project.objects[object].span);
            let count = Expr::fact(fact.clone(), span);
            Statement::Set(
                fact,
                Expr::binary(BinaryOp::Add, count, Expr::literal(1, span)),
            )
        })
    }
}

impl Compiler<'_> {
    fn flow(&mut self, owner: usize) {
        let object = &self.project.objects[owner];
        if object.role == Role::Data {
            return;
        }
        let script = |place, text| Script {
            owner,
            place,
            text,
            is_in_flow: true,
        };
        let own = |role| {
            let own = script("the script", text(&object.properties["Expression"]));
            (object.role == role).then_some((object.id, own))
        };
        let inputs = object
            .inputs
            .iter()
            .map(|pin| (pin.id, script("an input pin", &pin.script)));
        for (id, script) in inputs.chain(own(Role::Condition)) {
            let condition = self.condition(script);
            self.scripts
                .conditions
                .extend(condition.map(|term| (id, term)));
        }
        let outputs = object
            .outputs
            .iter()
            .map(|pin| (pin.id, script("an output pin", &pin.script)));
        for (id, script) in outputs.chain(own(Role::Instruction)) {
            let statements = self.instructions(script);
            self.scripts.instructions.insert(id, statements);
        }
    }

    /// It is for the game to say when these apply, so conditions become derived facts, and
    /// instructions become talks.
    fn template(&mut self, owner: usize) {
        let object = &self.project.objects[owner];
        for (path, value) in object.template_properties() {
            let (name, place) = (format!("{}.{path}", object.name), format!("`{path}`"));
            let script = Script {
                owner,
                place: &place,
                text: text(value),
                is_in_flow: false,
            };
            match self.project.declared_type(object, &path) {
                Some("Script_Condition") => match self.condition(script) {
                    Some(term) if !terms::is_steady(&term) || terms::mentions(&term, FALLBACK) => {
                        let reason = "a derived fact cannot draw, or call the game";
                        self.report(script, &Fault::unsupported(reason), "it is left out");
                    }
                    Some(term) if self.scripts.uses.properties.insert(name.clone()) => {
                        self.builder.declare_derived(&name, &term, object.span);
                    }
                    _ => {}
                },
                Some("Script_Instruction") => {
                    let statements = self.instructions(script);
                    if !statements.is_empty() {
                        self.scripts.in_templates.insert(name, (owner, statements));
                    }
                }
                _ => {}
            }
        }
    }

    fn condition(&mut self, script: Script) -> Option<Term> {
        let reader = Reader::new(
            self.project,
            script.owner,
            &mut self.scripts.uses,
            self.builder,
        );
        reader.condition(script.text).unwrap_or_else(|fault| {
            self.report(script, &fault, "the condition counts as false");
            Some(Expr::literal(
                false,
                self.project.objects[script.owner].span,
            ))
        })
    }

    fn instructions(&mut self, script: Script) -> Vec<Statement> {
        let reader = Reader::new(
            self.project,
            script.owner,
            &mut self.scripts.uses,
            self.builder,
        );
        let read = reader.instructions(script.text).into_iter();
        read.filter_map(|statement| {
            let report = |fault| self.report(script, &fault, "that statement is left out");
            statement.map_err(report).ok()
        })
        .collect()
    }

    fn report(&mut self, script: Script, fault: &Fault, outcome: &str) {
        const QUOTED: usize = 160;
        let object = &self.project.objects[script.owner];
        let start = &script.text[..script.text.floor_char_boundary(QUOTED)];
        let quoted = start.split_whitespace().collect::<Vec<_>>().join(" ");
        let message = format!(
            "in {} of {object}, {}: `{quoted}`",
            script.place, fault.reason
        );
        let finding = if fault.is_mistake && script.is_in_flow {
            Diagnostic::error("articy-script", message)
                .with_remedy("correct it in articy; a remark starts with `//`")
        } else {
            Diagnostic::warning("articy-script", message)
                .with_remedy(format!("{outcome}; rewrite it, or use a custom method"))
        };
        self.builder.report(object.span, finding);
    }

    fn check_references(&mut self) {
        let Uses {
            followed, written, ..
        } = &self.scripts.uses;
        for (reference, owner) in followed.iter().filter(|(fact, _)| written.contains(*fact)) {
            let object = &self.project.objects[*owner];
            let message = format!("{object} looks through `{reference}`, which a script changes");
            let warning = Diagnostic::warning("articy-script", message)
                .with_remedy("it always finds the object that was exported; use a custom method");
            self.builder.report(object.span, warning);
        }
    }
}
