//! Field files.

use crate::{BUILT_IN, Field, doomed_flights};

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
        assert_eq!(doomed_flights(&Field::parse(text).unwrap()).count(), 0, "{name}");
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
            "2: edge value not on edge.",
            "3: Bad direction for entrance at exit.",
            "4: Y value out of range.",
            "5: X value out of range.",
            "5: Y value out of range.",
            "6: syntax error",
            "7: Bad line endpoints.",
        ]
    );
    assert_eq!(
        remarks("width = 2;\nwidth = 256;\nupdate 5;\nnewplane = 1;\nexit: (0 5 d);"),
        [
            "1: 'width' is too small.",
            "2: Redefinition of 'width'.",
            "2: 'width' is too large.",
            "3: syntax error",
            "5: 'height' undefined.",
            "5: Need at least 2 airports and/or exits.",
        ]
    );
}

#[test]
fn junk_after_a_list_ends_the_file_as_in_the_original_but_with_a_warning() {
    let text = format!("{SIZE}{EXITS}becon: (3 3);\nairport: (4 4 w);");
    assert_eq!(Field::parse(&text).unwrap().gates.len(), 2);
    assert_eq!(remarks(&text), ["3: the file is not read from here on, as in the original atc"]);
}

#[test]
fn a_runway_whose_approach_is_on_the_border_dooms_its_arrivals() {
    let field = Field::parse(&format!("{SIZE}{EXITS}airport: (1 2 d);")).unwrap();
    let doomed: Vec<_> = doomed_flights(&field).map(|(from, to)| format!("{from} to {to}")).collect();
    assert_eq!(doomed, ["exit 0 to airport 0", "exit 1 to airport 0"]);
}
