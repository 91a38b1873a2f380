//! Facts that are named outside any expression.

use super::doubts::Doubts;
use crate::{
    StoryBuilder, TYPE_ANSWER,
    code::Fact,
    graph::{Kind, Part},
    state::own::{OWN_FACTS, listed},
};

impl StoryBuilder {
    pub(super) fn doubt_named_facts(&self, doubts: &mut Doubts) {
        let graph = &self.graph;
        let in_headers = graph.bodies.iter().flat_map(|body| {
            let names = listed(body.header(OWN_FACTS).unwrap_or_default());
            names.map(|name| (OWN_FACTS, name, graph.nodes[body.root].span))
        });
        let in_commands = graph.nodes.items.iter().filter_map(|node| {
            let Kind::Action(parts) = node.kind else {
                return None;
            };
            let [Part::Text(typed)] = parts.of(&graph.parts) else {
                return None;
            };
            let mut words = listed(typed);
            (words.next() == Some(TYPE_ANSWER))
                .then(|| (TYPE_ANSWER, words.next().unwrap_or_default(), node.span))
        });
        for (place, name, span) in in_headers.chain(in_commands) {
            let name = name.trim_matches('"');
            if !matches!(self.code.facts.items.get(name), Some(Fact::Stored { .. })) {
                let suggester = &self.findings.suggester;
                let remedy = match suggester.suggest(name, self.code.declared_names()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "name a fact that is declared with a starting value".into(),
                };
                let message = format!("`{place}` names `{name}`, which is no stored fact");
                doubts.warn("fact-slip", &[span], message, remedy);
            }
        }
    }
}
