//! `openttd save` and `openttd advise`.

use diagnostic::Result;
use openttd::{
    advice::{self, Advice, Backdrop},
    save::{Save, listing::Listing},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Context, FILE, Question};

/// Reads the question's file as a saved game.
pub(super) fn open(context: &mut Context) -> Result<Save> {
    let cancel = context.job.cancel;
    let save = context.read_file(|file| Save::read(file, cancel))?;
    context.warn(save.warning().map(|warning| warning.of_key(FILE)));
    Ok(save)
}

/// Asks for the companies, stations, industries, towns and vehicles of the saved game that is the question's file.
#[derive(Deserialize, JsonSchema)]
pub struct SaveRequest {}

impl Question for SaveRequest {
    const NAME: &'static str = "openttd/save";
    type Figures = Listing;

    fn answer(self, context: &mut Context) -> Result<Listing> {
        Ok(open(context)?.listing())
    }
}

/// Asks what to fix in the saved game that is the question's file.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AdviceRequest {
    /// The company to advise, by the number that the game shows. [default: the first player]
    pub company: Option<u16>,
    /// Whether the answer also has its `map`.
    pub map: bool,
    /// Whether the answer also has its `picture`.
    pub picture: bool,
}

/// Advice, with the pictures that were asked for.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Advice")]
pub struct MappedAdvice {
    /// The findings.
    #[serde(flatten)]
    pub advice: Advice,
    /// The network, and the places of the findings on it, if `map` asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<Backdrop>,
    /// One SVG of the network with the first findings marked and listed, if `picture` asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

impl Question for AdviceRequest {
    const NAME: &'static str = "openttd/advise";
    type Figures = MappedAdvice;

    fn answer(self, context: &mut Context) -> Result<MappedAdvice> {
        let save = open(context)?;
        let advice = advice::advise(
            &save,
            self.company.map(usize::from),
            self.map || self.picture,
            context.job.cancel,
        )?;
        Ok(MappedAdvice {
            map: self.map.then(|| advice::backdrop(&save, &advice)),
            picture: self.picture.then(|| advice::picture(&save, &advice)),
            advice,
        })
    }
}
