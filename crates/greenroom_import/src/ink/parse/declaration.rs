//! Headings, and the lines that declare variables, constants, lists and the game's functions.

use super::cursor::is_name_char;
use super::{Parsed, Parser};
use crate::ink::comments::is_blank;
use crate::ink::syntax::{Flow, ListItem, Parameter};

impl<'s> Parser<'s, '_> {
    pub(super) fn is_at_heading(&self) -> bool {
        self.rest().strip_prefix('=').is_some_and(|rest| {
            rest.starts_with('=') || rest.trim_start_matches(is_blank).starts_with(is_name_char)
        })
    }

    /// The flow, without its body.
    pub(super) fn heading(&mut self) -> Parsed<Flow<'s>> {
        let is_stitch = !self.rest().starts_with("==");
        while self.eat("=") {}
        let is_function = self.eat_word("function");
        let name = self.expect_name(if is_stitch { "the stitch" } else { "the knot" })?;
        let parameters = self.parameters()?;
        while self.eat("=") {}
        if !self.is_at_line_end() {
            let remedy = "a name has no spaces, and what it says goes on the lines below";
            self.problems
                .push(*self.mistake("expected the end of the heading here", remedy));
            self.at += self.rest_of_line().len();
        }
        Ok(Flow {
            name,
            is_stitch,
            is_function,
            parameters,
            body: Vec::new(),
            unread: None,
        })
    }

    fn parameters(&mut self) -> Parsed<Vec<Parameter<'s>>> {
        if !self.eat("(") {
            return Ok(Vec::new());
        }
        self.listed(|it| {
            let is_ref = it.eat_word("ref");
            it.eat("->");
            let name = it.expect_name("a parameter")?;
            Ok(Parameter { name, is_ref })
        })
    }

    /// Whether the line is one.
    pub(super) fn declaration(&mut self) -> Parsed<bool> {
        let keyword = self.peek_word();
        if !matches!(keyword, "VAR" | "CONST" | "LIST" | "EXTERNAL") {
            return Ok(false);
        }
        self.at += keyword.len();
        let name = self.expect_name("what is declared")?;
        if keyword == "EXTERNAL" {
            let count = self.parameters()?.len();
            self.script.externals.push((name, count));
            return Ok(true);
        }
        self.expect(
            "=",
            &format!("write `{keyword} name = ...`, or `\\{keyword}` to show the word"),
        )?;
        if keyword == "LIST" {
            let items = self.list_items()?;
            self.script.lists.push((name, items));
            return Ok(true);
        }
        let value = self.expression()?;
        match keyword {
            "VAR" => self.script.variables.push((name, value)),
            _ => self.script.constants.push((name, value)),
        }
        Ok(true)
    }

    fn list_items(&mut self) -> Parsed<Vec<ListItem<'s>>> {
        let (mut items, mut number) = (Vec::new(), 0_i32);
        loop {
            self.skip_lines();
            let is_held = self.eat("(");
            let name = self.expect_name("an item")?;
            let is_closed = !is_held || self.eat(")");
            number = number.wrapping_add(1);
            if self.eat("=") {
                let sign = if self.eat("-") { -1 } else { 1 };
                let digits = self.peek_word();
                let given = digits.parse::<i32>().ok().filter(|_| self.eat(digits));
                number = sign
                    * given.ok_or_else(|| {
                        self.mistake("expected a whole number here", "write `item = 3`")
                    })?;
            }
            if !is_closed {
                self.expect(")", "write `(item)` for one that the list starts with")?;
            }
            items.push(ListItem {
                name,
                number,
                is_held,
            });
            let comma = self.attempt(|it| {
                it.skip_lines();
                it.eat(",").then_some(())
            });
            if comma.is_none() {
                return Ok(items);
            }
        }
    }
}
