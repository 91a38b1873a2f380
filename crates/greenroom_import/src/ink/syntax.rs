//! An Ink file as it is written. Content is flat, and bullets give it its shape later.

use greenroom_story::source::{Operation, Span, Way};

#[derive(Default)]
pub(super) struct Script<'s> {
    /// What comes before the first knot or stitch.
    pub top: Vec<Node<'s>>,
    pub flows: Vec<Flow<'s>>,
    pub variables: Vec<(Name<'s>, Expr<'s>)>,
    pub constants: Vec<(Name<'s>, Expr<'s>)>,
    pub lists: Vec<(Name<'s>, Vec<ListItem<'s>>)>,
    /// Each with how many parameters it has.
    pub externals: Vec<(Name<'s>, usize)>,
}

#[derive(Clone, Copy)]
pub(super) struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

/// Names with dots between them.
pub(super) struct Path<'s> {
    pub parts: Vec<&'s str>,
    pub span: Span,
}

pub(super) struct ListItem<'s> {
    pub name: Name<'s>,
    pub number: i32,
    /// Whether the list's variable starts with it.
    pub is_held: bool,
}

/// A knot, a stitch or a function.
pub(super) struct Flow<'s> {
    pub name: Name<'s>,
    pub is_stitch: bool,
    pub is_function: bool,
    pub parameters: Vec<Parameter<'s>>,
    pub body: Vec<Node<'s>>,
    /// In place of the body, if nothing elsewhere needs it: the file up to its end, and its start.
    pub unread: Option<(&'s str, usize)>,
}

pub(super) struct Parameter<'s> {
    pub name: Name<'s>,
    pub is_ref: bool,
}

pub(super) enum Node<'s> {
    /// With its escapes, and the gaps that comments leave.
    Text(&'s str, Span),
    Glue(Span),
    Break(Span),
    Print(Box<Expr<'s>>),
    Tag(Box<[Node<'s>]>, Span),
    /// What follows `>>>`.
    Command(Box<[Node<'s>]>, Span),
    Divert(Box<Divert<'s>>),
    /// `->->`, with no target.
    TunnelReturn(Span),
    Alternatives(Box<Alternatives<'s>>),
    Choice(Box<Choice<'s>>),
    Gather(Box<Bullet<'s>>),
    Assign(Box<Assign<'s>>),
    /// A call, for what it does.
    Run(Box<Expr<'s>>),
    Return(Option<Box<Expr<'s>>>, Span),
    /// Spans the path.
    Include(Span),
}

pub(super) struct Divert<'s> {
    pub way: Way,
    pub target: Path<'s>,
    pub args: Vec<Expr<'s>>,
}

/// A conditional or a sequence.
pub(super) struct Alternatives<'s> {
    pub picker: Picker<'s>,
    pub branches: Vec<Branch<'s>>,
    /// Whether it is written over several lines.
    pub is_block: bool,
    pub span: Span,
}

pub(super) enum Picker<'s> {
    /// The first branch whose condition holds, or that has none.
    Conditions,
    /// The first whose condition equals this.
    Switch(Expr<'s>),
    Sequence(Operation),
}

pub(super) struct Branch<'s> {
    pub condition: Option<Expr<'s>>,
    pub body: Vec<Node<'s>>,
}

/// The marks that begin a choice or a gather.
pub(super) struct Bullet<'s> {
    pub depth: usize,
    pub label: Option<Name<'s>>,
    pub span: Span,
}

pub(super) struct Choice<'s> {
    pub bullet: Bullet<'s>,
    pub is_once: bool,
    pub is_fallback: bool,
    pub conditions: Vec<Expr<'s>>,
    /// What is between its brackets, if it has them.
    pub brackets: Option<Span>,
    /// Before the brackets, inside them, and after them.
    pub shared: Vec<Node<'s>>,
    pub offered: Vec<Node<'s>>,
    pub spoken: Vec<Node<'s>>,
}

pub(super) struct Assign<'s> {
    pub name: Name<'s>,
    pub is_new_temporary: bool,
    pub value: Expr<'s>,
}

pub(super) struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub span: Span,
}

pub(super) enum ExprKind<'s> {
    Bool(bool),
    Whole(i32),
    Float(f64),
    Text(Vec<Node<'s>>),
    Name(Path<'s>),
    /// `-> path`
    Target(Path<'s>),
    List(Vec<Path<'s>>),
    Operator(Operation, Vec<Expr<'s>>),
    Call(Name<'s>, Vec<Expr<'s>>),
}

impl<'s> Node<'s> {
    pub fn bullet(&self) -> Option<&Bullet<'s>> {
        match self {
            Self::Choice(choice) => Some(&choice.bullet),
            Self::Gather(bullet) => Some(bullet),
            _ => None,
        }
    }

    /// Visits it and every node inside it, except those in strings.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node<'s>)) {
        visit(self);
        let mut walk = |nodes: &'a [Node<'s>]| nodes.iter().for_each(|node| node.walk(visit));
        match self {
            Self::Tag(inner, _) | Self::Command(inner, _) => walk(inner),
            Self::Alternatives(it) => it.branches.iter().for_each(|branch| walk(&branch.body)),
            Self::Choice(it) => [&it.shared, &it.offered, &it.spoken]
                .into_iter()
                .for_each(|it| walk(it)),
            _ => {}
        }
    }

    /// Whether `test` holds for any of its own expressions.
    pub fn has_expr<'a>(&'a self, mut test: impl FnMut(&'a Expr<'s>) -> bool) -> bool {
        match self {
            Self::Print(value) | Self::Run(value) | Self::Return(Some(value), _) => test(value),
            Self::Assign(assign) => test(&assign.value),
            Self::Divert(divert) => divert.args.iter().any(test),
            Self::Choice(choice) => choice.conditions.iter().any(test),
            Self::Alternatives(it) => {
                matches!(&it.picker, Picker::Switch(subject) if test(subject))
                    || it
                        .branches
                        .iter()
                        .filter_map(|it| it.condition.as_ref())
                        .any(test)
            }
            _ => false,
        }
    }
}

impl<'s> Expr<'s> {
    /// Whether it calls anything, in a string or not.
    pub fn has_call(&self) -> bool {
        let mut found = false;
        self.any(&mut |part| {
            if let ExprKind::Text(nodes) = &part.kind {
                nodes
                    .iter()
                    .for_each(|it| it.walk(&mut |it| found = found || it.has_expr(Self::has_call)));
            }
            found || matches!(part.kind, ExprKind::Call(..))
        })
    }

    /// Whether `test` holds for it or for any part of it, outside strings.
    pub fn any<'a>(&'a self, test: &mut impl FnMut(&'a Expr<'s>) -> bool) -> bool {
        test(self)
            || matches!(&self.kind, ExprKind::Operator(_, parts) | ExprKind::Call(_, parts)
                if parts.iter().any(|part| part.any(test)))
    }
}
