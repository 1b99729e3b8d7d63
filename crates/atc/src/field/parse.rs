//! The grammar of a field file, and its checks.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result};
use input::{Value, check_text, names};

use super::{
    Field, Gate, GateKind, Reading,
    tokens::{self, DEFINITIONS, STATEMENTS, Token},
};
use crate::{Cell, Heading};

const MAX_SIZE: i32 = 255;
const MAX_REMARKS: usize = 100;

struct Parser<'a> {
    text: &'a str,
    token: Token,
    span: Range<usize>,
    /// Where the token before ended.
    last_end: usize,
    /// The width and height, if both are sound enough to check cells against.
    size: Option<[i32; 2]>,
    field: Field,
    airports: Vec<Gate>,
    /// Whether there has been a capital letter, which the original would have stopped at.
    has_capitals: bool,
    has_lost_items: bool,
    remarks: Vec<Diagnostic>,
}

/// Refuses a text in which nothing is defined or listed, rather than find a mistake in each of its words.
fn check_kind(text: &str) -> Result<()> {
    let (mut token, mut span) = tokens::next(text, 0);
    while token != Token::End {
        let last = token;
        (token, span) = tokens::next(text, span.end);
        if let (Token::Definition(_), Token::Other('=')) | (Token::Statement(_), Token::Other(':')) =
            (last, token)
        {
            return Ok(());
        }
    }
    let message = if Value::parse(text).is_ok_and(|file| !file.entries().is_empty()) {
        "this is a TOML file, such as a battle or an OpenTTD route, not a field of atc"
    } else {
        "this is not a field of atc: it has no line such as `width = 30;` or `exit: (0 5 d);`"
    };
    Err(Diagnostic::new(message).code(Code::WrongFile).hint("`theorycraft examples airstrip` prints a field"))
}

pub(super) fn read(text: &str) -> Reading {
    if let Err(error) = check_text(text).and_then(|()| check_kind(text)) {
        return Reading { field: None, remarks: vec![error] };
    }
    let (token, span) = tokens::next(text, 0);
    let mut parser = Parser {
        text,
        token,
        span,
        last_end: 0,
        size: None,
        field: Field::default(),
        airports: Vec::new(),
        has_capitals: false,
        has_lost_items: false,
        remarks: Vec::new(),
    };
    parser.definitions();
    parser.statements();

    let Parser { mut field, airports, mut remarks, span, has_lost_items, .. } = parser;
    field.gates.extend(airports);
    if field.gates.len() < 2 && !has_lost_items {
        let hint = "a plane needs one place to come from and another to go to";
        remarks.push(
            Diagnostic::new("a field needs at least two exits or airports")
                .code(Code::Missing)
                .at(span)
                .hint(hint),
        );
    }
    Reading { field: remarks.iter().all(|remark| remark.is_warning).then_some(field), remarks }
}

impl Parser<'_> {
    fn is_capital(&self) -> bool {
        self.text[self.span.clone()].contains(|c: char| c.is_ascii_uppercase())
    }

    fn advance(&mut self) {
        self.has_capitals |= self.is_capital();
        self.last_end = self.span.end;
        (self.token, self.span) = tokens::next(self.text, self.span.end);
        if self.remarks.len() >= MAX_REMARKS {
            (self.token, self.has_lost_items) = (Token::End, true);
        }
    }

    /// Notes a mistake in what was read from `start` on.
    fn refuse(&mut self, start: usize, code: Code, message: impl Into<String>, hint: impl Into<String>) {
        self.remarks.push(Diagnostic::new(message).code(code).at(start..self.last_end).hint(hint));
    }

    /// The known word that the one here looks like.
    fn likely_word(&self) -> Option<&'static str> {
        let rest = &self.text[self.span.start..];
        let word = rest.split(|c: char| !c.is_alphabetic()).next().filter(|word| word.len() > 2)?;
        names::nearest(word, DEFINITIONS.into_iter().chain(STATEMENTS))
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let error = Diagnostic::new(format!("expected {what}")).code(Code::Syntax).at(self.span.clone());
        match (self.token, self.likely_word()) {
            (Token::Direction(_) | Token::Other(_), Some(word)) => {
                error.hint(format!("did you mean `{word}`?"))
            }
            _ => error,
        }
    }

    fn take<T>(&mut self, what: &str, read: impl Fn(Token) -> Option<T>) -> Result<T> {
        let value = read(self.token).ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(value)
    }

    fn mark(&mut self, mark: char) -> Result<()> {
        self.take(&format!("`{mark}`"), |token| (token == Token::Other(mark)).then_some(()))
    }

    fn number(&mut self) -> Result<i32> {
        self.take(
            "a whole number",
            |token| if let Token::Number(number) = token { Some(number) } else { None },
        )
    }

    /// Notes a syntax error, and skips to the next word or to one of `marks`.
    fn recover(&mut self, error: Diagnostic, marks: &[char]) {
        self.remarks.push(error);
        loop {
            match self.token {
                Token::End | Token::Definition(_) | Token::Statement(_) => return,
                Token::Other(mark) if marks.contains(&mark) => return,
                _ => self.advance(),
            }
        }
    }

    fn definitions(&mut self) {
        let (mut values, mut is_given) = ([None; 4], [false; 4]);
        while !matches!(self.token, Token::Statement(_) | Token::End) {
            let start = self.span.start;
            let read = match self.token {
                Token::Definition(index) => {
                    self.advance();
                    if std::mem::replace(&mut is_given[index], true) {
                        self.refuse(
                            start,
                            Code::Conflict,
                            format!("`{}` is given twice", DEFINITIONS[index]),
                            "keep only one of the two",
                        );
                    }
                    self.definition(start, index).map(|value| values[index] = value)
                }
                _ => Err(self.expected("a definition such as `width = 30;`, or a list such as `exit:`")),
            };
            if let Err(error) = read {
                self.recover(error, &[';']);
                let _ = self.mark(';');
            }
        }
        for (name, _) in DEFINITIONS.into_iter().zip(is_given).filter(|&(_, is_given)| !is_given) {
            let hint = format!("add a line such as `{name} = 20;` above the first list");
            self.remarks.push(
                Diagnostic::new(format!("`{name}` is missing"))
                    .code(Code::Missing)
                    .at(self.span.clone())
                    .hint(hint),
            );
        }
        self.size = values[0].zip(values[1]).map(Into::into);
        let [width, height, update, newplane] = values.map(Option::unwrap_or_default);
        self.field = Field {
            width: width as i16,
            height: height as i16,
            update: update as u32,
            newplane: newplane as u32,
            ..Field::default()
        };
    }

    fn definition(&mut self, start: usize, index: usize) -> Result<Option<i32>> {
        self.mark('=')?;
        let value = self.number()?;
        self.mark(';')?;
        let (name, (least, most)) =
            (DEFINITIONS[index], if index < 2 { (3, MAX_SIZE) } else { (1, i32::MAX) });
        if value < least {
            self.refuse(
                start,
                Code::OutOfRange,
                format!("`{name}` is too small"),
                format!("it must be at least {least}"),
            );
        } else if value > most {
            self.refuse(
                start,
                Code::Limit,
                format!("`{name}` is too large"),
                "a field is at most 255 cells wide and high",
            );
        }
        Ok((least..=most).contains(&value).then_some(value))
    }

    fn statements(&mut self) {
        while self.token != Token::End {
            let is_sound = self.remarks.is_empty();
            match self.token {
                Token::Statement(word)
                    if !(is_sound && self.is_capital() && !self.has_capitals && self.has_items()) =>
                {
                    self.advance();
                    self.statement(word);
                }
                // QUIRK: the original takes this for the end of the file, so its games are of the part before.
                _ if is_sound => {
                    let hint = match (self.token, self.likely_word()) {
                        (Token::Definition(_), _) => "definitions come before the first list".into(),
                        (_, Some(word)) => format!("did you mean `{word}`?"),
                        _ => "a list starts with `exit:`, `airport:`, `beacon:` or `line:`".into(),
                    };
                    let warning =
                        Diagnostic::new("the rest of the file is ignored, as it is in the original atc")
                            .code(Code::Unused)
                            .hint(hint);
                    return self.remarks.push(warning.at(self.span.clone()).warning());
                }
                _ => {
                    let error = self.expected("`exit:`, `airport:`, `beacon:` or `line:`");
                    self.advance();
                    self.recover(error, &[]);
                }
            }
        }
    }

    fn has_items(&self) -> bool {
        self.field.gates.len() + self.airports.len() + self.field.beacons.len() + self.field.lines.len() > 0
    }

    fn statement(&mut self, word: &str) {
        let opener = if word == "line" { '[' } else { '(' };
        let mut read = self.mark(':').and_then(|()| self.item(word));
        loop {
            if let Err(error) = read {
                self.has_lost_items = true;
                self.recover(error, &[opener, ';']);
                if !matches!(self.token, Token::Other(_)) {
                    return;
                }
            }
            read = match self.token {
                Token::Other(';') => return self.advance(),
                Token::Other(mark) if mark == opener => self.item(word),
                _ => Err(self.expected(&format!("`{opener}`, or `;` to end the list"))),
            };
        }
    }

    fn point(&mut self) -> Result<[i32; 2]> {
        self.mark('(')?;
        Ok([self.number()?, self.number()?])
    }

    fn item(&mut self, word: &str) -> Result<()> {
        let start = self.span.start;
        let cell = |[x, y]: [i32; 2]| Cell { x: x as i16, y: y as i16 };
        if word == "line" {
            self.mark('[')?;
            let mut end = || self.point().and_then(|point| self.mark(')').map(|()| point));
            let [from, to] = [end()?, end()?];
            self.mark(']')?;
            self.check_within(start, from, 0);
            self.check_within(start, to, 0);
            let (across, down) = (from[0].abs_diff(to[0]), from[1].abs_diff(to[1]));
            if across != down && across.min(down) > 0 {
                self.refuse(
                    start,
                    Code::Invalid,
                    "this line cannot be drawn",
                    "a line must be horizontal, vertical or at 45°",
                );
            }
            self.field.lines.push([from, to].map(cell));
            return Ok(());
        }

        let point = self.point()?;
        let direction = |token| if let Token::Direction(heading) = token { Some(heading) } else { None };
        let heading = (word != "beacon")
            .then(|| self.take("a direction: one of w e d c x z a q", direction))
            .transpose()?;
        self.mark(')')?;
        let gate =
            |kind, number: usize, heading| Gate { kind, number: number as u32, cell: cell(point), heading };
        match heading {
            Some(heading) if word == "exit" => {
                self.check_exit(start, point, heading);
                self.field.gates.push(gate(GateKind::Exit, self.field.gates.len(), heading));
                return Ok(());
            }
            Some(heading) => self.airports.push(gate(GateKind::Airport, self.airports.len(), heading)),
            None => self.field.beacons.push(cell(point)),
        }
        self.check_within(start, point, 1);
        Ok(())
    }

    fn check_within(&mut self, start: usize, point: [i32; 2], margin: i32) {
        for ((name, value), size) in ["x", "y"].into_iter().zip(point).zip(self.size.into_iter().flatten()) {
            if !(margin..size - margin).contains(&value) {
                let hint = format!("in this field it must be from {margin} to {}", size - margin - 1);
                self.refuse(start, Code::OutOfRange, format!("the {name} coordinate is out of range"), hint);
            }
        }
    }

    fn check_exit(&mut self, start: usize, [x, y]: [i32; 2], heading: Heading) {
        let Some([width, height]) = self.size else { return };
        // The step that leads in from each border that the exit is on.
        let inwards = |value, size| i16::from(value == 0) - i16::from(value == size - 1);
        let (dx, dy) = (inwards(x, width), inwards(y, height));
        if (dx, dy) == (0, 0) {
            let hint = format!("an exit has an x of 0 or {}, or a y of 0 or {}", width - 1, height - 1);
            return self.refuse(start, Code::OutOfRange, "this exit is not on the border", hint);
        }
        self.check_within(start, [x, y], 0);
        let leads_in =
            |heading: &Heading| (dx == 0 || heading.step().0 == dx) && (dy == 0 || heading.step().1 == dy);
        if !leads_in(&heading) {
            let keys: Vec<_> = Heading::all()
                .filter(leads_in)
                .map(|way| format!("`{}`", char::from(Heading::KEYS[way.index()])))
                .collect();
            let hint =
                format!("give the direction in which planes enter, which here is {}", keys.join(" or "));
            self.refuse(start, Code::Invalid, "this exit does not point into the field", hint);
        }
    }
}
