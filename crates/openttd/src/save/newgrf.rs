//! What a save's NewGRFs put in doubt.
//!
//! Their rules are not in the save, but the ids that they claim for vehicles, industries and houses are.

use std::collections::{BTreeMap, BTreeSet};

/// What a NewGRF can claim ids for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    Vehicles,
    Industries,
    Houses,
}

#[derive(Debug, Default)]
pub struct Doubts {
    /// The ids of the models that are not the base set's.
    pub engines: BTreeSet<usize>,
    /// Whether industries, or the cargoes that sets of them bring, are not the base set's.
    pub cargoes: bool,
    pub houses: bool,
    /// Whether it is a game of JGR's Patch Pack, whose signals, orders and clock have rules of their own.
    pub patch_pack: bool,
    /// Each NewGRF's file, by its id.
    pub(super) files: BTreeMap<u32, String>,
    claims: BTreeSet<(Claim, u32)>,
}

impl Doubts {
    /// Notes that a NewGRF has claimed the id `index`.
    pub(super) fn claim(&mut self, claim: Claim, index: usize, grf: u32) {
        if grf == 0 || grf == u32::MAX {
            return;
        }
        self.claims.insert((claim, grf));
        match claim {
            Claim::Vehicles => _ = self.engines.insert(index),
            Claim::Industries => self.cargoes = true,
            Claim::Houses => self.houses = true,
        }
    }

    /// Which NewGRFs do what, and what is left out for it.
    pub fn notes(&self) -> Vec<String> {
        let files = |is_meant: &dyn Fn(u32) -> bool| {
            let meant = self.files.iter().filter(|&(&grf, _)| is_meant(grf));
            Vec::from_iter(meant.map(|(_, file)| file.rsplit(['/', '\\']).next().unwrap_or(file))).join(", ")
        };
        let claiming = |claim| files(&|grf| self.claims.contains(&(claim, grf)));
        let others = files(&|grf| self.claims.iter().all(|&(_, other)| other != grf));
        let industries = Some(claiming(Claim::Industries)).filter(|files| !files.is_empty());
        let notes = [
            (
                claiming(Claim::Vehicles),
                "change vehicles, so those have no running cost here, are not compared and are not planned with",
            ),
            (
                industries.unwrap_or_else(|| if self.cargoes { others.clone() } else { String::new() }),
                "change industries or cargoes, so cargoes go by number, and their payments, the terms of their \
                 ratings and the future of industries are left out",
            ),
            (claiming(Claim::Houses), "change houses, so populations count only the base set's"),
            (
                if self.cargoes { String::new() } else { others },
                "add no vehicle, industry or house, and are taken to leave prices and rules alone",
            ),
        ];
        let told = notes.into_iter().filter(|(files, _)| !files.is_empty());
        let patch_pack = "This is a game of JGR's Patch Pack. Its signals and its clock have rules of their own, so its \
                          track is not checked and no gain is estimated.";
        let told = told.map(|(files, effect)| format!("NewGRFs ({files}) {effect}."));
        self.patch_pack.then(|| patch_pack.into()).into_iter().chain(told).collect()
    }
}
