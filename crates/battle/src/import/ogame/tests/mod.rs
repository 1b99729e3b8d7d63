//! Texts written after the game's layouts, with invented names.

mod damaged;
mod exports;
mod reports;

use serde_json::{Value, json};

use crate::{Setup, Side, import::Import, questions::unit_sheet};

/// As version 11 shows it.
const REPORT: &str = "Espionage report from Fernhold [2:77:9]\n02.05.2025 18:40:03\nFrom: Space Monitoring\n\
    Player: Brisk (i)\nClass: General\nAlliance Class: Warriors\nLoot: 75%\nChance of counter-espionage: 4%\n\
    Your espionage report shows abnormalities in the atmosphere of the planet within the last 15 minutes.\n\
    Resources\n640,250\n310,500\n88,000\n4,100\n52,300\n2,900\nDebris field\n12,000\n3,600\n\
    Fleets\nCruiser\n25\nSolar Satellite\n60\nActive repair orders\nBattleship\n140\n\
    Defence\nRocket Launcher\n1,500\nGauss Cannon\n12\nAnti-Ballistic Missiles\n20\n\
    Building\nMetal Mine\n24\nSpace Dock\n3\nResearch\nLaser Technology\n10\nHyperspace Technology\n7\n\
    Weapons Technology\n12\nShielding Technology\n11\nArmour Technology\n13\nComments\n";

/// The same planet as version 8 shows it, in Slovene, whose headings are not known.
const FOREIGN_REPORT: &str = "Vohunsko poročilo iz Fernhold [2:77:9] 02.05.2025 18:40:03\nIgralec Brisk\n\
    Razred: Splošno\nPlen: 75%\nMožnost protivohunstva: 4%\nSurovine\n640.250\n310.500\n88.000\n4.100\n\
    Ruševine\n12.000\n3.600\nLadjevje\nKrižarka 25\nSončni satelit 60\nObramba\nRaketnik 1.500\nGaussov top 12\n\
    Zgradbe\nRudnik metala 24\nRaziskave\nLaserska tehnologija 10\nTehnologija orožja 12\nTehnologija ščita 11\n\
    Tehnologija oklepa 13\n";

const API_2: &str = r#"{"coords":"2:70:4","characterClassId":2,"allianceClassId":0,
    "researches":{"109":10,"110":10,"111":10,"114":10,"115":9,"117":7,"118":5},
    "defenses":{"401":{"amount":9,"weapon":0.5,"shield":0.5,"armor":0.5}},
    "ships":{"206":{"amount":30,"weapon":0.05166,"shield":0.25,"armor":0.25,"cargo":0.25,"speed":0.25,"fuel":0.1},
    "212":{"amount":7,"weapon":0},"401":{"amount":0,"weapon":0}},
    "bonuses":{"characterClassBooster":{"1":0,"2":0.5,"3":0}},"fleetspeed":10}"#;

struct Read {
    /// The summary.
    found: Value,
    warnings: Vec<String>,
    setup: Setup,
}

fn try_read(text: &str, side: Option<Side>) -> Result<Read, String> {
    let read = Import::read(text, None, side).and_then(|import| {
        let mut setup = Setup::blank(import.rules);
        let warnings = import.put_into(&mut setup, 0..text.len() + 1)?;
        let warnings = warnings.iter().map(|warning| warning.render("text", text, false)).collect();
        Ok(Read { found: json!(import.summary()), warnings, setup })
    });
    read.map_err(|error| error.render("text", text, false))
}

fn read(text: &str) -> Read {
    try_read(text, None).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

impl Read {
    /// The weapon, shield, hull and cargo with which a group fights, once the scenario is saved and opened again.
    fn figures(&self, side: &str, name: &str) -> [u64; 4] {
        let saved = self.setup.save_over(&Setup::blank_text(self.setup.game())).unwrap();
        let mut setup = crate::tests::setup(&saved);
        if setup.sides.attacker.units.is_empty() {
            Import::read("1 cruiser", None, None).unwrap().put_into(&mut setup, 0..0).unwrap();
        }
        setup.take_unseen_as_empty();
        let sheet = json!(unit_sheet(&setup.check().unwrap()));
        let row =
            sheet["units"].as_array().unwrap().iter().find(|it| it["side"] == side && it["name"] == name);
        ["weapon", "shield", "hull", "cargo"].map(|key| row.unwrap()[key].as_u64().unwrap())
    }

    fn warns_of(&self, words: &str) -> bool {
        self.warnings.iter().any(|warning| warning.contains(words))
    }
}
