//! Exact, fast simulators that tell a strategy player what will happen before they commit.
//!
//! A battle's odds are one request, one call and one result, with the figures that the command line prints.
//!
//! ```
//! use theorycraft::battle::{OddsRequest, Scenario, odds};
//!
//! let scenario = Scenario::parse(
//!     r#"
//!     rules = "ogame"
//!     attacker.units = [{ name = "cruiser", count = 30 }]
//!     defender.units = [{ name = "rocket launcher", count = 100 }]
//!     "#,
//! )?;
//! let mut request = OddsRequest::default();
//! request.runs = Some(1000);
//!
//! let odds = odds(&scenario, &request)?;
//! assert!(odds.outcomes.attacker.low > 0.99);
//! # Ok::<(), theorycraft::Diagnostic>(())
//! ```

pub use diagnostic::Diagnostic;
pub use dice::{Rate, Summary};

/// Space battles: Aleryos, Ferion and OGame.
pub mod battle {
    pub use battle::{
        DamageSplit, Engine, Flight, Game, Scenario, Side, Sides,
        questions::{
            AllyOdds, GroupOdds, Odds, OddsRequest, Outcomes, PlanetOdds, Reading, SideOdds, SpoilsOdds, odds,
        },
    };
}
