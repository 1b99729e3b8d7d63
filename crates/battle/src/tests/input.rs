//! Mistakes in a scenario: each has its line, its cause and a hint.

use diagnostic::Code;

use crate::{Scenario, questions::Axis};

const ALERYOS: &str = "rules = \"aleryos\"\n[[attacker.units]]\nname = \"a\"\ndamage = 1\n";
const FERION: &str = "rules = \"ferion\"\n[[attacker.units]]\nname = \"a\"\ncount = 1\n";
const OGAME: &str = "rules = \"ogame\"\n[[attacker.units]]\n";

/// The line at fault is the one that ends in `#!`.
fn assert_refused(start: &str, rest: &str, says: &str) {
    let text = format!("{start}{rest}");
    let error = Scenario::parse(&text).expect_err(&text);
    assert!(error.to_string().contains(says) && error.hint.is_some(), "{error}");
    let line = text[error.span.clone().unwrap().start..].lines().next().unwrap();
    assert!(line.ends_with("#!") || !text.contains("#!"), "{error} points at {line:?}");
}

#[test]
fn a_typo_gets_the_nearest_name() {
    assert_refused(ALERYOS, "count = 1\nhul = 5 #!", "did you mean `hull`?");
    assert_refused(OGAME, "name = \"crusier\" #!\ncount = 1", "did you mean `cruiser`?");
    assert_refused(OGAME, "name = \"cruiser\"\ncount = 1\ntech = { armor = 1 } #!", "did you mean `armour`?");
    assert_refused("", "rules = \"ogmae\" #!", "did you mean `ogame`?");
    assert_refused("", "rule = \"ogame\" #!", "did you mean `rules`?");
    assert_refused(
        FERION,
        "hit_points = 1\n[defender]\nministers = [\"bonuc\"] #!",
        "did you mean `bonucus`?",
    );
}

#[test]
fn a_key_from_elsewhere_is_told_where_it_belongs() {
    assert_refused(FERION, "hull = 5 #!", "a key of Aleryos");
    assert_refused(OGAME, "name = \"cruiser\"\ncount = 1\nrapid_fire = false #!", "at the top of the file");
    assert_refused(FERION, "hit_points = 1\n[attacker]\nplanet = {} #!", "under [defender]");
}

#[test]
fn counts_are_whole_finite_and_within_the_limits() {
    for (count, says) in
        [("-3", "negative"), ("2.5", "whole"), ("inf", "a number"), ("1e13", "1,000,000,000,000")]
    {
        assert_refused(ALERYOS, &format!("hull = 1\ncount = {count} #!"), says);
    }
    let second = "[[attacker.units]]\nname = \"b\"\nhit_points = 1\ncount = 1e8 #!";
    assert_refused(FERION, &format!("hit_points = 1\n{second}"), "limit of 100,000,000 units");
    let groups: String = (0..2000).map(|n| format!("[[attacker.units]]\nname = \"{n}\"\n")).collect();
    assert_refused(FERION, &groups, "limit of 2,000 groups");
    assert_refused(ALERYOS, "hull = 1\ncount = 1e12\nshots = 1001", "10¹⁵ shots");
}

#[test]
fn a_unit_needs_a_hull() {
    assert_refused(ALERYOS, "count = 1\nhull = 0 #!", "above 0");
    assert_refused(FERION, "hit_points = 0 #!", "above 0");
    assert_refused(FERION, "hit_points = 9\nhealth = 0 #!", "above 0");
    assert_refused(FERION, "", "`hit_points` is missing");
}

#[test]
fn the_attacker_needs_units_but_the_defender_does_not() {
    assert_refused("", "rules = \"ferion\"", "the attacker has no units");
    assert_refused(OGAME, "name = \"cruiser\"\ncount = 0", "the attacker has no units");
    for text in [
        format!("{ALERYOS}count = 1\nhull = 1"),
        format!("{FERION}hit_points = 1\n[defender]\nunits = []"),
        format!("{OGAME}name = \"cruiser\"\ncount = 1\n[defender]"),
    ] {
        super::on_every_path(&text, 20, |odds| odds.outcomes.attacker.p == 1.0 && odds.rounds.max == 0.0);
    }
}

#[test]
fn nothing_is_said_twice() {
    assert_refused(ALERYOS, "count = 1\nhull = 1\nattack = 3 #!", "both given");
    assert_refused(ALERYOS, "count = 1\nhull = 1\nHull = 2 #!", "given twice");
    let cruisers = "name = \"cruiser\"\ncount = 1\n[[attacker.units]]\nname = \"Cruiser\" #!\ncount = 1";
    assert_refused(OGAME, cruisers, "two groups named `cruiser`");
}

#[test]
fn empty_binary_and_oversized_files_are_refused() {
    for (text, says) in [(" \n".into(), "empty"), ("a\0".into(), "binary"), ("#".repeat(5 << 20), "4 MiB")] {
        let error = Scenario::parse(&text).unwrap_err();
        assert!(error.message.contains(says) && error.hint.is_some(), "{error}");
    }
}

#[test]
fn an_amount_that_could_be_read_two_ways_is_refused_with_both() {
    assert_refused(ALERYOS, "count = 1\nhull = 14.000 #!", "could mean 14000 or 14");
    assert_refused(
        OGAME,
        "name = \"cruiser\"\ncount = 1\n[defender.resources]\nmetal = 90.000 #!",
        "could mean 90000 or 90",
    );
}

#[test]
fn a_count_may_be_shortened_as_the_game_shows_it() {
    for (typed, count) in [("1.2k", 1200), ("201.765M", 201_765_000)] {
        let scenario = super::scenario(&format!("{ALERYOS}hull = 1\ncount = \"{typed}\""));
        assert_eq!(scenario.battle().listings().attacker[0].count, count);
    }
}

fn warnings(text: &str) -> String {
    Vec::from_iter(super::scenario(text).warnings().iter().map(ToString::to_string)).join("\n")
}

#[test]
fn a_fraction_where_a_percent_is_meant_is_told_with_both_readings() {
    for text in [
        format!("{FERION}attack_ships = 1\nhit_points = 9\nhealth = ?"),
        format!("{FERION}[[designs]]\nname = \"A\"\nattack_ships = 1\nhit_points = 9\nhealth = ?"),
        format!("{ALERYOS}count = 1\nhull = 1\n[attacker.bonus]\nattack = ?"),
        format!("{ALERYOS}count = 1\nhull = 1\n[[guesses]]\nname = \"g\"\nbonus.hull = ?"),
        format!("{OGAME}name = \"cruiser\"\ncount = 1\nbonus = {{ weapon = ? }}"),
    ] {
        let told = |typed| warnings(&text.replace('?', typed));
        assert!(told("0.25").contains("as 0.25% and not as 25%"), "{text}");
        assert!(told("\"0,25\"").contains("as 0.25% and not as 25%"), "{text}");
        assert!(told("1.0").contains("as 1% and not as 100%"), "{text}");
        assert_eq!(["\"0.25%\"", "1", "25"].map(told), ["", "", ""], "{text}");
    }
}

#[test]
fn a_weapon_or_a_defence_that_is_left_out_is_told_until_it_is_given_as_0() {
    let turret = format!(
        "{ALERYOS}count = 1\nhull = 1\n[[defender.units]]\nname = \"t\"\nkind = \"defence\"\ncount = 1\nhull = 1"
    );
    let planet = format!("{FERION}attack_ships = 1\nhit_points = 1\n[defender.planet]\ntroops = 5");
    for (text, says, remedy) in [
        (turret, "`t` has no `damage`", "shots = 0"),
        (format!("{FERION}hit_points = 1"), "`a` has no `attack_ships`", "attack_ships = 0"),
        (format!("{planet}\nenergy = 1"), "planet has no `attack_ships`", "attack_ships = 0"),
        (format!("{planet}\nattack_ships = 1"), "planet has no `energy`", "energy = 0"),
    ] {
        assert!(warnings(&text).contains(says) && warnings(&text).contains(remedy), "{text}");
        assert_eq!(warnings(&format!("{text}\n{remedy}")), "");
    }
}

#[test]
fn a_list_of_values_with_a_comma_that_may_set_off_thousands_is_refused() {
    let parse = |values| Axis::parse(&format!("a={values}"));
    for values in ["500,1,500", "1,500,2,500", "250,500,1,500", "1,500,900,1", "1,500, 2500", "100,000"] {
        assert_eq!(parse(values).unwrap_err().code, Code::Ambiguous, "{values}");
    }
    assert!(parse("500,1,500").unwrap_err().message.contains("1500, or the two values 1 and 500"));
    for values in ["10,100,500", "500,100,10", "300,100,200", "500, 1, 500", "200,0,100"] {
        assert_eq!(parse(values).unwrap().values.len(), 3, "{values}");
    }
}
