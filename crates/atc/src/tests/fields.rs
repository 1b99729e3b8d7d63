//! Field files.

use diagnostic::Code;

use crate::{BUILT_IN, Field, Replay, doomed_flights};

const SIZE: &str = "update = 5; newplane = 5; width = 10; height = 10;\n";
const EXITS: &str = "exit: (0 5 d) (9 5 a);\n";

/// Each remark as its line and message.
fn remarks(text: &str) -> Vec<String> {
    let line = |at: usize| text[..at].matches('\n').count() + 1;
    Field::read(text)
        .remarks
        .into_iter()
        .map(|remark| format!("{}: {}", line(remark.span.unwrap().start), remark.message))
        .collect()
}

#[test]
fn every_built_in_field_is_clean_and_every_flight_in_it_possible() {
    for (name, text) in BUILT_IN {
        assert_eq!(remarks(text), [""; 0], "{name}");
        assert_eq!(doomed_flights(&Field::parse(text).unwrap(), &false.into()).count(), 0, "{name}");
    }
}

#[test]
fn blanks_line_endings_and_capitals_change_nothing() {
    let clean = Field::parse(&format!("{SIZE}{EXITS}"));
    let tight = "update=5;newplane=4294967301;width=10;height=10;exit:(0 5d)(9 5a);# no newline";
    for text in [tight.into(), format!("{SIZE}{EXITS}").replace('\n', "\r\n").to_uppercase()] {
        assert_eq!((Field::parse(&text), remarks(&text).len()), (clean.clone(), 0));
    }
}

#[test]
fn every_mistake_is_reported_with_its_line() {
    let lists = "exit: (3 3 d)\n(0 5 a)\n(0 99 d);\nbeacon: (0 9)\n(1, 2);\nline: [(1 1) (2 5)];";
    assert_eq!(
        remarks(&format!("{SIZE}{lists}")),
        [
            "2: this exit is not on the border",
            "3: this exit does not point into the field",
            "4: the y coordinate is out of range",
            "5: the x coordinate is out of range",
            "5: the y coordinate is out of range",
            "6: expected a whole number",
            "7: this line cannot be drawn",
        ]
    );
    assert_eq!(
        remarks("width = 2;\nwidth = 256;\nupdate 5;\nnewplane = 1;\nexit: (0 5 d);"),
        [
            "1: `width` is too small",
            "2: `width` is given twice",
            "2: `width` is too large",
            "3: expected `=`",
            "5: `height` is missing",
            "5: a field needs at least two exits or airports",
        ]
    );
}

#[test]
fn junk_after_a_list_ends_the_file_as_in_the_original_but_with_a_warning() {
    let text = format!("{SIZE}{EXITS}becon: (3 3);\nairport: (4 4 w);");
    assert_eq!(Field::parse(&text).unwrap().gates.len(), 2);
    assert_eq!(remarks(&text), ["3: the rest of the file is ignored, as it is in the original atc"]);
}

#[test]
fn a_file_of_another_kind_is_told_for_what_it_is() {
    for (text, kind) in [
        (include_str!("../../../../examples/battle/ogame-raid.toml"), "a TOML file"),
        (include_str!("../../../../tests/samples/replay-1.json"), "a replay"),
        ("default\neasy\nonline\n", "not a field"),
    ] {
        let error = Field::parse(text).unwrap_err();
        assert!(error.code == Code::WrongFile && error.message.contains(kind), "{error}");
    }
    let error = Replay::parse(BUILT_IN[0].1).unwrap_err();
    assert!(error.code == Code::WrongFile && error.message.contains("a field"), "{error}");
}

#[test]
fn a_runway_whose_approach_is_on_the_border_dooms_its_arrivals() {
    let field = Field::parse(&format!("{SIZE}{EXITS}airport: (1 2 d);")).unwrap();
    let doomed: Vec<_> =
        doomed_flights(&field, &false.into()).map(|(from, to)| format!("{from} to {to}")).collect();
    assert_eq!(doomed, ["exit 0 to airport 0", "exit 1 to airport 0"]);
}
