//! The settings of OpenTTD 14 that scale what industries and houses make.

/// The mean of a batch of `amount` at a scale in percent.
///
/// It is rounded down, and where that leaves nothing it is 1 with the scale's chance.
pub fn mean_batch(amount: i64, percent: i64) -> f64 {
    match amount * percent / 100 {
        0 if amount > 0 => percent as f64 / 100.0,
        scaled => scaled as f64,
    }
}
