//! The companies' rules for replacing vehicles. Each company has a chain of them.

use std::collections::BTreeMap;

use crate::save::{Save, file::Item};

/// A link counts from 1, and 0 ends a chain.
#[derive(Default)]
pub(super) struct Loose {
    firsts: Vec<(usize, usize)>,
    /// The old and the new model, and the next link.
    rules: BTreeMap<usize, ([usize; 2], usize)>,
}

impl Loose {
    pub(super) fn company(&mut self, id: usize, company: Item) {
        self.firsts.extend(company.item("settings").map(|own| (id, own.long("engine_renew_list") as usize)));
    }

    pub(super) fn rule(&mut self, id: usize, rule: Item) {
        self.rules
            .insert(id + 1, (["from", "to"].map(|key| rule.word(key) as usize), rule.long("next") as usize));
    }

    pub(super) fn link(mut self, save: &mut Save) {
        for (id, mut next) in self.firsts {
            while let Some((models, following)) = self.rules.remove(&next) {
                save.companies.entry(id).and_modify(|company| company.replacements.push(models));
                next = following;
            }
        }
    }
}
