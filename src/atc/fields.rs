//! Finding a field by its name: the user's own, then ours, then those of an installed original.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    time::Duration,
};

use ask::{
    Remark, Text,
    atc::{FieldFile, OpenField},
};
use atc::BUILT_IN;
use diagnostic::{Code, Diagnostic, quoted};
use input::names;

use crate::{
    failure::{self, Result},
    source,
};

/// Time to read a warning before the radar covers it. The original waits as long.
const READING_TIME: Duration = Duration::from_secs(2);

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
    /// Only games on listed fields are scored.
    pub(super) is_listed: bool,
}

#[derive(Clone)]
enum Place {
    BuiltIn(&'static str),
    File(PathBuf),
}

pub(super) fn own_folder() -> Result<PathBuf> {
    Ok(super::folder()?.join("fields"))
}

fn game_list(folder: &Path) -> Vec<Entry> {
    let path = folder.join("Game_List");
    let text = match path.exists().then(|| source::text(&path)) {
        Some(Ok(list)) => list.text,
        Some(Err(failure)) => {
            failure.tell();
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

/// The field with this name or path, or without one the default. As in the original, a listed name always wins.
pub(super) fn find(wanted: Option<&Path>) -> std::result::Result<Entry, Diagnostic> {
    let listed = listed();
    let Some(wanted) = wanted else { return Ok(listed[0].clone()) };
    if let Some(entry) = listed.iter().find(|entry| wanted.as_os_str() == entry.name.as_str()) {
        entry.file_of_the_same_name().into_iter().for_each(failure::warn);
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
    let message = format!("there is no field or file called {}", quoted(&typed));
    Err(Diagnostic::new(message).code(Code::UnknownName).hint(hint))
}

/// The field for a game at the keyboard. Only a classic game plays the default for an unknown name, as atc(6) says.
pub(super) fn find_to_play(wanted: Option<&Path>, is_classic: bool) -> Result<Entry> {
    let entry = match find(wanted) {
        Err(mut error) if is_classic => {
            error.message += ", so you will play the default field";
            failure::warn(error);
            std::thread::sleep(READING_TIME);
            find(None)?
        }
        found => found?,
    };
    if !entry.is_listed {
        let warning =
            Diagnostic::new("your score will not be kept, because this field is not in a Game_List");
        failure::warn(warning.hint("`atc -p` prints the folder for your own fields and their Game_List"));
    }
    Ok(entry)
}

/// Checks a field for a game on the screen, and tells its warnings.
pub(super) fn open(file: FieldFile) -> Result<(OpenField, Vec<Remark>)> {
    let (field, warnings) = file.open()?;
    for warning in &warnings {
        failure::tell(&warning.for_terminal);
        std::thread::sleep(READING_TIME);
    }
    Ok((field, warnings))
}

impl Entry {
    pub(super) fn read(&self) -> Result<FieldFile> {
        let text = match &self.place {
            Place::BuiltIn(text) => Text::from(*text),
            Place::File(path) => source::text(path)?,
        };
        Ok(FieldFile { name: self.name.clone(), text })
    }

    /// The warning for a different file in the present folder, which the player may have meant.
    fn file_of_the_same_name(&self) -> Option<Diagnostic> {
        let name = &self.name;
        let path = Some(Path::new(name)).filter(|path| path.is_file())?;
        let is_the_same = source::text(path).ok()?.text == self.read().ok()?.text.text;
        (!is_the_same).then(|| {
            Diagnostic::new(format!(
                "this is the listed field `{name}`, not the file of that name in this folder"
            ))
            .code(Code::Ambiguous)
            .hint(format!("write `./{name}` for the file"))
        })
    }
}
