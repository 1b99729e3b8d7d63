//! Cargo, money, stations, towns and industries.

mod cargo;
pub mod company;
pub mod construction;
pub mod houses;
pub mod industry;
pub mod payment;
pub mod production;
pub mod scale;
pub mod sharing;
pub mod station;
pub mod town;

pub use cargo::Cargo;
