//! Declares lists and the facts that hold loose values, and finds the places that steps name.

use std::sync::Arc;

use super::{StoryBuilder, declare::Namespace, findings::Findings};
use crate::{
    Diagnostic, TalkName, ValueType,
    code::{Fact, Op, loose::list::Item},
    graph::{Graph, Kind, Target},
    source::{self, Expr, Operation, Span},
};

#[doc(hidden)]
impl StoryBuilder {
    /// Declares the items that lists can hold, with their numbers. Loose expressions name each as
    /// `'name.item'`.
    pub fn declare_list(&mut self, name: &str, items: &[(&str, i32)], span: Span) {
        if let Some(first) = self.declared.insert((Namespace::Lists, name.into()), span) {
            return self.declared_twice(name, first, span);
        }
        let list = Arc::<str>::from(name);
        let items = items.iter().map(|&(name, number)| {
            let (list, name) = (list.clone(), Arc::<str>::from(name));
            (name.clone(), Item { number, list, name })
        });
        self.code
            .declared_lists
            .insert(list.clone(), items.collect());
    }

    /// Declares a stored fact that can hold any loose value, and starts as this constant one.
    ///
    /// The game sees a bool, a number or text, whichever `start` is; a list or a place is text.
    /// Declare the lists that it names first.
    pub fn declare_loose_fact(&mut self, name: &str, start: &Expr, span: Span) {
        let (op, fact) = (self.code.pack(start), self.code.facts.mention(name));
        let start = self.code.constant(op).unwrap_or_else(|reason| {
            let error = Diagnostic::error(
                "bad-start",
                format!("`{name}` cannot start as this: {reason}"),
            );
            let remedy = "start it as a number, text, a bool, a list or a place, and set it later";
            self.report(span, error.with_remedy(remedy));
            crate::Value::from(0).into()
        });
        let value = start.to_value();
        let is_shared =
            matches!(&self.code.facts[fact], Fact::Stored { default, .. } if *default == value);
        if !is_shared || self.code.loose_facts.contains_key(&fact) {
            self.code.loose_facts.swap_remove(&fact);
            self.declare_fact(name, value, span);
        }
        self.code.loose_facts.insert(fact, (op, start));
    }

    /// Says that the game supplies a function, which loose expressions call. Unless something else
    /// declares it, it takes any arguments and may give any type.
    pub fn expect_function(&mut self, name: &str, span: Span) {
        self.expected.push((name.into(), span));
    }

    pub(super) fn declare_expected(&mut self) {
        for (name, span) in std::mem::take(&mut self.expected) {
            if self.declared_function(&name).is_none() && source::builtin(&name).is_none() {
                self.declare_function_of_any(&name, ValueType::Number, span);
            }
        }
    }

    pub(super) fn link_places(&mut self) {
        let Self {
            graph,
            code,
            findings,
            ..
        } = self;
        for index in 0..graph.bodies.len() {
            let body = &graph.bodies[index];
            if let Some(outer) = body.within.filter(|outer| graph.talks[*outer].is_empty()) {
                unknown_place(
                    graph,
                    findings,
                    graph.talks.name(outer),
                    graph.nodes[body.root].span,
                );
            }
        }
        // Most stories have none, and many steps.
        let has_goes = !graph.goes.items.is_empty();
        for node in graph.nodes.indices().take_while(|_| has_goes) {
            let (Kind::Go(go), Some(talk)) = (graph.nodes[node].kind, graph.leads_to(node)) else {
                continue;
            };
            let (name, span) = (graph.talks.name(talk), graph.nodes[node].span);
            match graph.find_place(name) {
                Some((_, Some(anchor))) if graph.forks_around(anchor).next().is_some() => {
                    let error =
                        Diagnostic::error("goto-strand", format!("`{name}` is inside a fork"));
                    findings.report(span, error.with_remedy("move the anchor out of it"));
                }
                Some((talk, anchor)) => {
                    (graph.goes[go].target, graph.goes[go].anchor) = (Target::Named(talk), anchor);
                }
                None => unknown_place(graph, findings, name, span),
            }
        }
        for (op, _) in &code.ops.items {
            let Op::Loose(operation, operands) = *op else {
                continue;
            };
            for &operand in operands.of(&code.lists) {
                let (Op::Literal(crate::Value::Text(name)), span) =
                    (code.op(operand), code.span(operand))
                else {
                    continue;
                };
                let is_list =
                    || code.item(name).is_some() || code.declared_lists.contains_key(name);
                match operation {
                    Operation::Place | Operation::Count | Operation::TurnsSince
                        if graph.find_place(name).is_none() =>
                    {
                        unknown_place(graph, findings, name, span);
                    }
                    Operation::Items | Operation::Item if !is_list() => {
                        let error = Diagnostic::error(
                            "unknown-item",
                            format!("no list or item is named `{name}`"),
                        );
                        findings.report(
                            span,
                            error.with_remedy("declare it, and name an item as `List.item`"),
                        );
                    }
                    _ => {}
                }
            }
        }
    }
}

fn unknown_place(graph: &Graph, findings: &mut Findings, name: &str, span: Span) {
    let known = graph.talk_names().chain(graph.anchors.items.keys());
    // A name may be written without the talk that it is in.
    let names =
        known.flat_map(|it: &TalkName| [Some(it.as_str()), it.rsplit_once('.').map(|it| it.1)]);
    let remedy = findings.suggestion(name, names.flatten());
    let remedy = remedy.unwrap_or_else(|| "write it, or add its file to the story".into());
    let error = Diagnostic::error(
        "unknown-talk",
        format!("no talk or label is named `{name}`"),
    );
    findings.report(span, error.with_remedy(remedy));
}
