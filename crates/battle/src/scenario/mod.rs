//! A battle as a player describes it: first as it is written, and then checked.

mod checked;
mod designs;
mod earlier;
mod figure;
mod ranges;
mod setup;
mod template;

pub use checked::Scenario;
pub(crate) use designs::refuse_designs_file;
pub use designs::{add_designs, designs_file};
pub(crate) use figure::FigurePath;
pub use setup::Setup;
pub(crate) use setup::SideSetup;
pub(crate) use {
    designs::shipyard,
    earlier::{EarlierBattle, Loss, Party, Seen, Sighting},
    ranges::{Range, players_side},
    setup::{SHIPYARD, name_of},
    template::Template,
};
