//! The names, functions, methods and value macros of the story formats, in common terms.

use greenroom_story::Value;
use greenroom_story::source::BinaryOp::{self, *};

use crate::twine::dialect::Dialect;
use crate::twine::syntax::{Expr, Func};

/// Marks a global object of JavaScript's on its way to a member. No variable has it in its name.
const GLOBAL: &str = "@";

/// Harlowe's macros that only change how a hook looks, each as [`harlowe_name`] gives it.
const CHANGERS: &str = "align bg background b4r b4rcolor b4rcolour b4rsize border bordercolor \
    bordercolour bordersize box button charstyle collapse color colour cornerradius css floatbox \
    font gradient hoverstyle hsl hsla lch linestyle linkstyle nobr opacity rgb rgba size t8n \
    t8narrive t8ndelay t8ndepart t8nskip t8ntime textcolor textcolour textindent textrotate \
    textrotatex textrotatey textrotatez textsize textstyle transition transitionarrive \
    transitiondelay transitiondepart transitionskip transitiontime verbatim action";

const COLOURS: &str = "red orange yellow lime green aqua cyan blue navy purple magenta fuchsia \
    white black grey gray transparent";

pub(super) fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

/// Harlowe ignores case, dashes and underscores in a macro's name.
pub(super) fn harlowe_name(typed: &str) -> String {
    typed.replace(['-', '_'], "").to_lowercase()
}

pub(super) fn is_changer(name: &str) -> bool {
    is_among(CHANGERS, name)
}

fn call(func: Func) -> Expr {
    Expr::op(func, [])
}

fn visits_here() -> Expr {
    Expr::op(Func::Visits, [call(Func::Passage)])
}

fn fold(args: Vec<Expr>, join: impl FnMut(Expr, Expr) -> Expr) -> Expr {
    args.into_iter().reduce(join).unwrap_or(Expr::Unread)
}

pub(super) fn minus(value: Expr) -> Expr {
    match value {
        Expr::Literal(Value::Number(number)) => Expr::of(-number),
        value => Expr::of(0).with(Subtract, value),
    }
}

pub(super) fn equal(left: Expr, right: Expr) -> Expr {
    match (left, right) {
        (Expr::Undefined, value) | (value, Expr::Undefined) => {
            Expr::op(Func::Defined, [value]).negated()
        }
        (left, right) => left.with(Equal, right),
    }
}

/// `all of` and `any of` an array that is written out are tested item by item.
pub(super) fn has(whole: Expr, part: Expr) -> Expr {
    match part {
        Expr::Call(ref name, ref args)
            if let ([Expr::Op(Func::Array, items)], "@all" | "@any") = (&args[..], &**name) =>
        {
            has_each(&whole, items.clone(), if name == "@all" { And } else { Or })
        }
        part => Expr::op(Func::Has, [whole, part]),
    }
}

fn has_each(whole: &Expr, parts: Vec<Expr>, op: BinaryOp) -> Expr {
    let parts = match &parts[..] {
        [Expr::Op(Func::Array, items)] => items.clone(),
        _ => parts,
    };
    let each = parts
        .into_iter()
        .map(|part| Expr::op(Func::Has, [whole.clone(), part]));
    each.reduce(|a, b| a.with(op, b)).unwrap_or(Expr::Unread)
}

/// A bare word.
pub(super) fn name(name: &str, dialect: Dialect) -> Expr {
    match (name, dialect) {
        ("true" | "false", _) => Expr::of(name == "true"),
        ("undefined" | "null", _) => Expr::Undefined,
        (_, _) if name.starts_with('_') => Expr::Variable(name.into()),
        ("visits" | "visit", Dialect::Harlowe) => visits_here(),
        ("turns" | "turn", Dialect::Harlowe) => call(Func::Turns),
        (_, Dialect::Harlowe) if is_among(COLOURS, name) => Expr::Style,
        ("setup" | "settings", Dialect::SugarCube) => Expr::Variable(name.into()),
        ("Math", _)
        | ("State", Dialect::SugarCube)
        | ("random" | "passage" | "story" | "now" | "browser" | "engine", Dialect::Chapbook)
        | ("s" | "story" | "window", Dialect::Snowman) => {
            Expr::Call(format!("{GLOBAL}{name}"), Vec::new())
        }
        ("trail", Dialect::Chapbook) => {
            call(Func::History).with(Add, Expr::op(Func::Array, [call(Func::Passage)]))
        }
        (_, Dialect::Chapbook) => Expr::Variable(name.into()),
        _ => Expr::Unread,
    }
}

/// `owner.key` or `owner[key]`.
pub(super) fn member(owner: Expr, key: Expr) -> Expr {
    match (owner, key.as_text()) {
        (Expr::Call(global, _), Some(key)) if global.starts_with(GLOBAL) => {
            match (&global[1..], key) {
                ("s", _) => Expr::Variable(key.into()),
                ("State", "variables") | ("story", "state") => Expr::Call("@s".into(), Vec::new()),
                ("window", "story") => Expr::Call("@story".into(), Vec::new()),
                ("State", "turns") => call(Func::Turns),
                ("State", "passage") | ("passage", "name") => call(Func::Passage),
                ("passage", "tags") => call(Func::Tags),
                ("passage", "visits") => visits_here(),
                ("Math", "PI") => Expr::of(std::f64::consts::PI),
                ("random", "fraction") => Expr::op(Func::RandomFloat, [Expr::of(0), Expr::of(1)]),
                ("random", "coinFlip") => Expr::op(Func::Either, [Expr::of(true), Expr::of(false)]),
                ("random", _)
                    if let Some(Ok(sides)) = key.strip_prefix('d').map(str::parse::<i32>) =>
                {
                    Expr::op(Func::Random, [Expr::of(1), Expr::of(sides)])
                }
                _ => Expr::Unread,
            }
        }
        (owner, Some("length")) => Expr::op(Func::Length, [owner]),
        (Expr::Variable(name), Some(key)) if name.len() < 200 => {
            Expr::Variable(format!("{name}.{key}"))
        }
        (owner, _) => Expr::op(Func::Index, [owner, key]),
    }
}

/// Harlowe's `owner's key`.
pub(super) fn possessed(owner: Expr, key: Expr) -> Expr {
    match key.as_text() {
        Some("random") => any_of(owner),
        Some("all") => Expr::Call("@all".into(), vec![owner]),
        Some("any" | "some") => Expr::Call("@any".into(), vec![owner]),
        Some(_) => member(owner, key),
        None => Expr::op(Func::Nth, [owner, key]),
    }
}

fn any_of(array: Expr) -> Expr {
    Expr::op(Func::Either, [Expr::op(Func::Spread, [array])])
}

/// The functions of numbers that have one name in Harlowe and in `Math`.
fn math(name: &str, args: &[Expr]) -> Option<Expr> {
    Some(match (name, args) {
        ("floor", [_]) => Expr::op(Func::Floor, args),
        ("ceil", [_]) => Expr::op(Func::Ceil, args),
        ("trunc", [_]) => Expr::op(Func::Trunc, args),
        ("round", [it]) => Expr::op(Func::Floor, [it.clone().with(Add, Expr::of(0.5))]),
        ("abs", [it]) => Expr::op(Func::Max, [it.clone(), minus(it.clone())]),
        ("sqrt", [it]) => Expr::op(Func::Power, [it.clone(), Expr::of(0.5)]),
        ("pow", [_, _]) => Expr::op(Func::Power, args),
        ("min", _) => fold(args.into(), |a, b| Expr::op(Func::Min, [a, b])),
        ("max", _) => fold(args.into(), |a, b| Expr::op(Func::Max, [a, b])),
        ("clamp", [it, low, high]) => {
            let raised = Expr::op(Func::Max, [it.clone(), low.clone()]);
            Expr::op(Func::Min, [raised, high.clone()])
        }
        _ => return None,
    })
}

fn upper_first(text: &Expr) -> Expr {
    let part = |from, to| Expr::op(Func::Slice, [text.clone(), Expr::of(from), Expr::of(to)]);
    Expr::op(Func::Upper, [part(1, 1)]).with(Add, part(2, -1))
}

/// A Harlowe macro that gives a value.
pub(super) fn harlowe(typed: &str, args: Vec<Expr>) -> Expr {
    let name = harlowe_name(typed);
    match (&*name, &args[..]) {
        ("a" | "array" | "ds" | "dataset", _) => Expr::op(Func::Array, args),
        ("dm" | "datamap", _) => {
            let field = |pair: &[Expr]| Some((pair[0].as_text()?.into(), pair.get(1)?.clone()));
            (args.chunks(2).map(field).collect::<Option<_>>()).map_or(Expr::Unread, Expr::Object)
        }
        ("either", [_, ..]) => Expr::op(Func::Either, args),
        ("random", [_, _]) => Expr::op(Func::Random, args),
        ("random", [top]) => Expr::op(Func::Random, [Expr::of(0), top.clone()]),
        ("range", [_, _]) => Expr::op(Func::Range, args),
        ("count", [_, _]) => Expr::op(Func::Tally, args),
        ("subarray" | "substring", [_, _, _]) => Expr::op(Func::Slice, args),
        ("str" | "string" | "text" | "print", [_]) => Expr::op(Func::Text, args),
        ("str" | "string" | "text", _) => {
            Expr::op(Func::Listed, [Expr::op(Func::Array, args), Expr::of("")])
        }
        ("joined", [between, items @ ..]) => Expr::op(
            Func::Listed,
            [Expr::op(Func::Array, items), between.clone()],
        ),
        ("nth", [place, items @ ..]) if !items.is_empty() => {
            let items = Expr::op(Func::Array, items);
            let length = Expr::op(Func::Length, [items.clone()]);
            let place = place
                .clone()
                .with(Subtract, Expr::of(1))
                .with(Remainder, length);
            Expr::op(Func::Index, [items, place])
        }
        ("cond", [pairs @ .., last]) if pairs.len() % 2 == 0 => {
            pairs.rchunks(2).fold(last.clone(), |otherwise, pair| {
                Expr::op(Func::Choose, [pair[0].clone(), pair[1].clone(), otherwise])
            })
        }
        ("num" | "number", [_]) => Expr::op(Func::Number, args),
        ("uppercase", [_]) => Expr::op(Func::Upper, args),
        ("lowercase", [_]) => Expr::op(Func::Lower, args),
        ("upperfirst", [text]) => upper_first(text),
        ("history", []) => call(Func::History),
        ("visited", [_]) => Expr::op(Func::Visits, args).with(Greater, Expr::of(0)),
        ("passage", []) => Expr::Call("@passage".into(), args),
        _ if is_changer(&name) => Expr::Style,
        _ => math(&name, &args)
            .unwrap_or_else(|| Expr::Call(typed.trim_start_matches('$').into(), args)),
    }
}

/// One of SugarCube's or JavaScript's functions, or else the game's.
pub(super) fn function(name: &str, args: Vec<Expr>) -> Expr {
    let fewest_visits = |args: Vec<Expr>| {
        let each = args.into_iter().map(|name| Expr::op(Func::Visits, [name]));
        fold(each.collect(), |a, b| Expr::op(Func::Min, [a, b]))
    };
    match (name, &args[..]) {
        ("either", [_, ..]) => {
            let each = args.into_iter().map(|it| match it {
                Expr::Literal(_) | Expr::Op(Func::Spread, _) => it,
                _ => Expr::op(Func::Spread, [it]),
            });
            Expr::op(Func::Either, Vec::from_iter(each))
        }
        ("random", [_, _]) => Expr::op(Func::Random, args),
        ("random", [top]) => Expr::op(Func::Random, [Expr::of(0), top.clone()]),
        ("randomFloat", [_, _]) => Expr::op(Func::RandomFloat, args),
        ("randomFloat", [top]) => Expr::op(Func::RandomFloat, [Expr::of(0), top.clone()]),
        ("visited", []) => visits_here(),
        ("visited", _) => fewest_visits(args),
        ("hasVisited", _) => fewest_visits(args).with(Greater, Expr::of(0)),
        ("turns", []) => call(Func::Turns),
        ("previous", []) => call(Func::Previous),
        ("passage", []) => call(Func::Passage),
        ("tags", []) => call(Func::Tags),
        ("clone", [it]) => it.clone(),
        ("Number" | "parseFloat", [_]) => Expr::op(Func::Number, args),
        ("parseInt", [it, ..]) => Expr::op(Func::Trunc, [it.clone()]),
        ("String", [_]) => Expr::op(Func::Text, args),
        _ => Expr::Call(name.into(), args),
    }
}

/// A method that changes its array stays a call, named with its dot, for a statement to take up.
pub(super) fn method(owner: Expr, name: &str, mut args: Vec<Expr>) -> Expr {
    if let Expr::Call(global, _) = &owner {
        return match (&**global, name) {
            ("@Math" | "@State", "random") => {
                Expr::op(Func::RandomFloat, [Expr::of(0), Expr::of(1)])
            }
            ("@Math", _) => math(name, &args).unwrap_or(Expr::Unread),
            ("@State", "hasPlayed") => function("hasVisited", args),
            _ => Expr::Unread,
        };
    }
    match name {
        "includesAll" => return has_each(&owner, args, And),
        "includesAny" => return has_each(&owner, args, Or),
        _ => args.insert(0, owner),
    }
    match (name, &args[..]) {
        ("includes" | "contains", [_, _]) => Expr::op(Func::Has, args),
        ("count", [_, _]) => Expr::op(Func::Tally, args),
        ("indexOf", [_, _]) => Expr::op(Func::Position, args).with(Subtract, Expr::of(1)),
        ("join", [_, _]) => Expr::op(Func::Listed, args),
        ("join", [it]) => Expr::op(Func::Listed, [it.clone(), Expr::of(",")]),
        ("concat", _) => fold(args, |a, b| a.with(Add, b)),
        ("first", [it]) => Expr::op(Func::Nth, [it.clone(), Expr::of(1)]),
        ("last", [it]) => Expr::op(Func::Nth, [it.clone(), Expr::of(-1)]),
        ("random", [it]) => any_of(it.clone()),
        ("toUpperCase", [_]) => Expr::op(Func::Upper, args),
        ("toLowerCase", [_]) => Expr::op(Func::Lower, args),
        ("toUpperFirst", [text]) => upper_first(text),
        ("toString", [_]) => Expr::op(Func::Text, args),
        ("clamp", _) => math(name, &args).unwrap_or(Expr::Unread),
        _ => Expr::Call(format!(".{name}"), args),
    }
}
