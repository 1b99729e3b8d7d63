//! The file of designs that several scenarios or campaigns share, and their shipyard.

use diagnostic::{Code, Result};
use input::{Content, Value};

use super::setup::SHIPYARD;
use crate::{engine::AnyShipyard, rules::Game};

const KEY: &str = "designs_file";

/// The value that names a file of designs, if a scenario or campaign has one.
pub fn designs_file(root: &Value) -> Option<&Value> {
    root.get(KEY)
}

/// Copies a file of designs, with any shipyard in it, into the scenario or campaign that names it.
pub fn add_designs(root: &mut Value, file: &Value) -> Result<()> {
    if file.allow(&["designs", SHIPYARD])?.entries().is_empty() {
        return Err(file
            .missing("designs")
            .hint("start each design with a [[designs]] heading, or add a [shipyard]"));
    }
    if let Some(shared) = file.get("designs") {
        let own = root.get("designs").map_or(&[][..], Value::list);
        root.set(Value::new("designs", Content::List([own, shared.list()].concat())));
    }
    if let Some(shared) = file.get(SHIPYARD) {
        root.set(root.get(SHIPYARD).map_or_else(|| shared.clone(), |own| own.clone().over(shared)));
    }
    root.take(KEY);
    Ok(())
}

/// The shipyard among the keys at the top of a file.
pub(crate) fn shipyard(game: Game, top: &Value) -> Result<Option<AnyShipyard>> {
    let Some(table) = top.get(SHIPYARD) else { return Ok(None) };
    let read = game.rulebook().shipyard.ok_or_else(|| {
        let error =
            table.error(format!("{game} has no shipyard, because its ships are fixed")).code(Code::Conflict);
        error.hint("`battle plan` with a budget chooses among them")
    })?;
    read(table).map(Some)
}

/// Refuses a file whose designs have not been copied in.
pub(crate) fn refuse_designs_file(root: &Value) -> Result<()> {
    let Some(file) = designs_file(root) else { return Ok(()) };
    let error =
        file.error("the designs are in another file, which cannot be read from here").code(Code::CannotRead);
    Err(error.hint("put that file's [[designs]] at the end of this one"))
}
