//! Finding a field by its name: the user's own, then ours, then those of an installed original.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use atc::{BUILT_IN, Field, Reading};
use diagnostic::{Diagnostic, quoted};
use input::names;

use crate::{
    failure::{self, Failure, Result},
    source::Source,
};

/// Where Debian, Fedora and Arch, and the BSDs put the original's fields.
const SYSTEM_FOLDERS: [&str; 4] = [
    "/usr/share/games/bsdgames/atc",
    "/usr/share/bsd-games/atc",
    "/usr/share/games/atc",
    "/usr/local/share/games/atc",
];

/// A field that has been found but not read.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) name: String,
    place: Place,
    is_listed: bool,
}

#[derive(Clone)]
enum Place {
    BuiltIn(&'static str),
    File(PathBuf),
}

/// A field that can be played.
pub(super) struct Chosen {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) field: Arc<Field>,
    /// Only games on listed fields are scored.
    pub(super) is_listed: bool,
}

pub(super) fn own_folder() -> Result<PathBuf> {
    Ok(super::folder()?.join("fields"))
}

fn game_list(folder: &Path) -> Vec<Entry> {
    let path = folder.join("Game_List");
    let text = match path.exists().then(|| Source::read(&path)) {
        Some(Ok(source)) => source.text,
        Some(Err(failure)) => {
            failure.report();
            String::new()
        }
        None => String::new(),
    };
    let entry =
        |name: &str| Entry { name: name.into(), place: Place::File(folder.join(name)), is_listed: true };
    text.split(['\n', '\r']).map(str::trim).filter(|name| !name.is_empty()).map(entry).collect()
}

/// Every listed field, the default first.
pub(super) fn listed() -> Vec<Entry> {
    let own = own_folder().map_or(Vec::new(), |folder| game_list(&folder));
    let built_in = BUILT_IN.map(|(name, text)| Entry {
        name: name.into(),
        place: Place::BuiltIn(text),
        is_listed: true,
    });
    let system = SYSTEM_FOLDERS.into_iter().flat_map(|folder| game_list(folder.as_ref()));
    let mut names = HashSet::new();
    own.into_iter().chain(built_in).chain(system).filter(|entry| names.insert(entry.name.clone())).collect()
}

/// The field with this name or path, or without one the default.
pub(super) fn find(wanted: Option<&Path>) -> std::result::Result<Entry, Diagnostic> {
    let listed = listed();
    let Some(wanted) = wanted else { return Ok(listed[0].clone()) };
    if let Some(entry) = listed.iter().find(|entry| wanted == entry.name.as_str()) {
        return Ok(entry.clone());
    }
    if wanted == "-" || wanted.exists() && !wanted.is_dir() {
        let name = wanted.file_name().unwrap_or_default().to_string_lossy().into();
        return Ok(Entry { name, place: Place::File(wanted.into()), is_listed: false });
    }
    let typed = wanted.to_string_lossy();
    let hint = match names::nearest(&typed, listed.iter().map(|entry| entry.name.as_str())) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "`atc -l` lists the fields".into(),
    };
    Err(Diagnostic::new(format!("{}: game not found, in the list or as a file", quoted(&typed))).hint(hint))
}

/// As [`find`], but a name that is nothing gives a warning and the default, as the original's manual says.
pub(super) fn choose_or_default(wanted: Option<&Path>) -> Result<Chosen> {
    let entry = find(wanted).or_else(|mut error| {
        error.message += "; playing the default";
        failure::warn(error);
        // Time to read that before the radar covers it.
        std::thread::sleep(Duration::from_secs(2));
        find(None)
    })?;
    if !entry.is_listed {
        failure::warn(Diagnostic::new("this field is in no Game_List. Your score will not be logged."));
    }
    entry.load()
}

impl Entry {
    pub(super) fn source(&self) -> Result<Source> {
        match &self.place {
            Place::BuiltIn(text) => Ok(Source::new(&self.name, text)),
            Place::File(path) => Source::read(path),
        }
    }

    pub(super) fn load(self) -> Result<Chosen> {
        let source = self.source()?;
        let Reading { field, remarks } = Field::read(&source.text);
        source.warn(&remarks);
        let hint = "`theorycraft atc check` shows every mistake, and the map";
        let field =
            field.ok_or_else(|| Failure::from(Diagnostic::new("the field cannot be played").hint(hint)))?;
        Ok(Chosen { name: self.name, text: source.text, field: field.into(), is_listed: self.is_listed })
    }
}
