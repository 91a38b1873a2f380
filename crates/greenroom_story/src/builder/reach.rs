//! Finds steps that nothing reaches, steps that reach no end, and menus that can run dry.

use super::findings::Findings;
use crate::{
    Diagnostic, Value,
    arena::{Ix, NodeIx, OpIx, Set},
    code::{Code, Op},
    graph::{Body, Graph, Kind, Target},
    source::{BinaryOp, UnaryOp, Way},
};

/// Where the flow can go from one node, within its talk.
fn successors(graph: &Graph, code: &Code, node: NodeIx, mut go: impl FnMut(Option<NodeIx>)) {
    let next = graph.nodes[node].next;
    match graph.nodes[node].kind {
        Kind::Arm(_) => go(graph.entry(node)),
        Kind::Goto(label) => go(Some(label)),
        Kind::Return | Kind::End | Kind::Give(_) | Kind::Done => go(None),
        // Where these go depends on what is on offer and who has called, so they are trusted.
        Kind::Go(index) => {
            go(None);
            if !matches!(graph.goes[index].way, Way::Divert | Way::Onward) {
                go(next);
            }
        }
        Kind::Offer => graph.children(node).map(Some).chain([next]).for_each(go),
        Kind::Jump(_) => {}
        kind @ (Kind::Choice | Kind::Branch | Kind::Pick | Kind::Fork) => {
            for arm in graph.children(node) {
                go(Some(arm));
                let guard = graph.arm(arm);
                if matches!(kind, Kind::Branch) && guard.when.is_none() && !guard.once {
                    break;
                }
            }
            if matches!(kind, Kind::Fork) || can_run_dry(graph, code, node) {
                go(next);
            }
        }
        _ => go(next),
    }
}

/// Whether the guards of a node's arms might all fail at once.
fn can_run_dry(graph: &Graph, code: &Code, node: NodeIx) -> bool {
    let lasting = graph
        .children(node)
        .map(|arm| graph.arm(arm))
        .filter(|arm| !arm.once)
        .filter(|arm| {
            arm.option
                .is_none_or(|line| !graph.checks.contains_key(&line))
        });
    let is_true = |when| matches!(code.op(when), Op::Literal(Value::Bool(true)));
    if lasting.clone().any(|arm| arm.when.is_none_or(is_true)) {
        return false;
    }
    let mut seen = Set::default();
    !lasting.filter_map(|arm| arm.when).any(|when| {
        let (claim, holds) = claim(code, when);
        seen.insert((claim.clone(), holds));
        seen.contains(&(claim, !holds))
    })
}

/// A condition as something that it affirms or denies, so that opposites can be recognised.
fn claim(code: &Code, when: OpIx) -> (String, bool) {
    let compare = |op, left, right| format!("({}) {op} ({})", code.show(left), code.show(right));
    match *code.op(when) {
        Op::Unary(UnaryOp::Not, operand) => {
            let (claim, holds) = claim(code, operand);
            (claim, !holds)
        }
        Op::Binary(BinaryOp::Equal, a, b) => (compare("==", a, b), true),
        Op::Binary(BinaryOp::NotEqual, a, b) => (compare("==", a, b), false),
        Op::Binary(BinaryOp::Less, a, b) => (compare("<", a, b), true),
        Op::Binary(BinaryOp::GreaterOrEqual, a, b) => (compare("<", a, b), false),
        Op::Binary(BinaryOp::Greater, a, b) => (compare("<", b, a), true),
        Op::Binary(BinaryOp::LessOrEqual, a, b) => (compare("<", b, a), false),
        _ => (code.show(when).to_string(), true),
    }
}

fn reachable(graph: &Graph, code: &Code) -> Vec<bool> {
    let mut reached = vec![false; graph.nodes.items.len()];
    let mut open = Vec::new();
    let roots = graph.bodies.iter().map(|body| body.root);
    for start in roots.chain(graph.anchors.items.values().copied()) {
        open.push(start);
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut reached[node.get()], true) {
                successors(graph, code, node, |next| open.extend(next));
            }
        }
    }
    reached
}

/// What each node or talk waits for before it is known to reach an end.
struct Needs {
    /// How many more of its ways must be shown to end.
    missing: Vec<u32>,
    /// The first of a linked list in `waiters`, for each node and then each talk.
    first_waiter: Vec<Option<u32>>,
    waiters: Vec<(u32, Option<u32>)>,
    /// Each entry settles one way of the node or talk that it names.
    settled: Vec<usize>,
}

impl Needs {
    /// `None` is an end.
    fn wait(&mut self, waiter: usize, on: Option<usize>) {
        let Some(on) = on else {
            return self.settled.push(waiter);
        };
        let earlier = self.first_waiter[on].replace(self.waiters.len() as u32);
        self.waiters.push((waiter as u32, earlier));
    }
}

/// Whether each node can reach an end. Whatever is computed or unknown is trusted to.
fn finishing(graph: &Graph, code: &Code) -> Vec<bool> {
    let nodes = graph.nodes.items.len();
    let count = nodes + graph.talks.items.len();
    let mut needs = Needs {
        missing: vec![1; count],
        first_waiter: vec![None; count],
        waiters: Vec::with_capacity(count),
        settled: Vec::new(),
    };
    let slot = |target| match target {
        Target::Named(talk) => Some(nodes + talk.get()),
        Target::Computed(_) => None,
    };
    for node in graph.nodes.indices() {
        let (index, mut ways) = (node.get(), 0);
        successors(graph, code, node, |next| {
            ways += 1;
            needs.wait(index, next.map(Ix::get));
        });
        match graph.nodes[node].kind {
            Kind::Jump(target) => needs.wait(index, slot(target)),
            Kind::Call(target) => {
                needs.wait(index, slot(target));
                needs.missing[index] = 2;
            }
            // A conversation lasts until all of its strands are over.
            Kind::Fork => needs.missing[index] = ways,
            _ => {}
        }
    }
    for talk in graph.talks.indices() {
        let roots = &graph.talks[talk];
        for root in roots {
            needs.wait(nodes + talk.get(), Some(root.get()));
        }
        if roots
            .iter()
            .map(|root| graph.arm(*root))
            .all(|arm| arm.once || arm.when.is_some())
        {
            needs.wait(nodes + talk.get(), None);
        }
    }
    while let Some(index) = needs.settled.pop() {
        needs.missing[index] = needs.missing[index].saturating_sub(1);
        if needs.missing[index] == 0 {
            let mut link = needs.first_waiter[index].take();
            while let Some((waiter, earlier)) = link.map(|link| needs.waiters[link as usize]) {
                needs.settled.push(waiter as usize);
                link = earlier;
            }
        }
    }
    needs
        .missing
        .into_iter()
        .map(|missing| missing == 0)
        .collect()
}

pub(super) fn check(graph: &Graph, code: &Code, findings: &mut Findings) {
    // Of generated steps only dead ends are reported, and each of those goes round through one.
    let may_loop = |node: NodeIx| match graph.nodes[node].kind {
        Kind::Goto(label) => label <= node,
        kind => matches!(kind, Kind::Jump(_) | Kind::Call(_)),
    };
    let is_generated = |body: &Body| findings.is_generated(graph.nodes[body.root].span);
    if graph.bodies.iter().all(is_generated) && !graph.nodes.indices().any(may_loop) {
        return;
    }
    let (reached, finishes) = (reachable(graph, code), finishing(graph, code));
    let mut report = |node: NodeIx, code, message: &str, remedy: &str| {
        let span = graph.nodes[node].span;
        if code != "dead-end" && findings.is_generated(span) {
            return;
        }
        let finding = Diagnostic::new(findings.flow_severity(span), code, message);
        findings.report(span, finding.with_remedy(remedy));
    };
    for node in graph.nodes.indices().filter(|node| reached[node.get()]) {
        let mut previous = true;
        for child in graph.children(node) {
            if previous && !reached[child.get()] {
                let remedy = "the flow always leaves before it; remove it, or move it up";
                report(child, "unreachable", "nothing can reach this", remedy);
            }
            previous = reached[child.get()];
        }
        let is_stuck = !finishes[node.get()];
        match graph.nodes[node].kind {
            Kind::Choice if can_run_dry(graph, code, node) => {
                let remedy = "add an option with no condition and no `once`";
                report(
                    node,
                    "empty-menu",
                    "this menu can be left with no option",
                    remedy,
                );
            }
            // Every endless path goes round through one of these.
            Kind::Jump(_) | Kind::Goto(_) if is_stuck => {
                let remedy = "every path from here loops; add a choice or a branch that leaves";
                report(
                    node,
                    "dead-end",
                    "the conversation can never end from here",
                    remedy,
                );
            }
            Kind::Call(Target::Named(talk)) if !finishes[graph.nodes.items.len() + talk.get()] => {
                let remedy = "every path through that talk loops; give it a way out";
                report(
                    node,
                    "dead-end",
                    "this call can never come back or end",
                    remedy,
                );
            }
            _ => {}
        }
    }
}
