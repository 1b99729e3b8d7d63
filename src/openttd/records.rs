//! What CSV shows of a calculator's answer.

use ask::{Keys, openttd::Catalogue};
use openttd::{
    plan::Plan,
    questions::{company, income, industry, share, speed, station, town},
    route::Forecast,
};
use serde::Serialize;

use crate::output::fields;

pub(crate) trait Records: Serialize + Sized {
    /// The answer without its lists, and with the mean of each figure that varies.
    fn figures(&self) -> Keys {
        let single = fields(self).into_iter().filter(|(_, value)| !value.is_array());
        single.map(|(key, value)| (key, value.get("mean").unwrap_or(&value).clone())).collect()
    }

    fn records(&self) -> Vec<Keys> {
        vec![self.figures()]
    }
}

impl Records for company::Answer {}
impl Records for share::Answer {}
impl Records for speed::Answer {}
impl Records for station::Answer {}
impl Records for town::Answer {}
impl Records for Forecast {}

impl Records for income::Answer {
    fn records(&self) -> Vec<Keys> {
        if self.cargoes.len() > 1 { self.cargoes.iter().map(fields).collect() } else { vec![self.figures()] }
    }
}

impl Records for industry::Answer {
    fn records(&self) -> Vec<Keys> {
        self.years.iter().map(fields).collect()
    }
}

impl Records for Catalogue {
    fn records(&self) -> Vec<Keys> {
        self.vehicles.iter().map(fields).collect()
    }
}

impl Records for Plan {
    fn records(&self) -> Vec<Keys> {
        self.routes.iter().map(fields).collect()
    }
}
