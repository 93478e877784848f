//! The few statistics that evaluations and studies share.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, FisherSnedecor, Normal, StudentsT};

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn squared_deviations(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum()
}

/// Of a sample: the divisor is one less than its size.
pub(crate) fn standard_deviation(values: &[f64]) -> f64 {
    (squared_deviations(values) / (values.len() as f64 - 1.0)).sqrt()
}

/// A one-way analysis of variance.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Anova {
    /// The variance between the groups over that within them.
    pub f: f64,
    /// The groups, less one.
    pub df_between: usize,
    /// The values, less the groups.
    pub df_within: usize,
    /// The chance of so large a ratio if the means were equal.
    pub p: f64,
}

pub(crate) fn anova(groups: &[Vec<f64>]) -> Option<Anova> {
    let all = groups.concat();
    let (df_between, df_within) =
        (groups.len().checked_sub(1)?, all.len().checked_sub(groups.len())?);
    let within: f64 = groups.iter().map(|group| squared_deviations(group)).sum();
    let between = (squared_deviations(&all) - within).max(0.0);
    let f = Some((between / df_between as f64) / (within / df_within as f64))
        .filter(|f| f.is_finite())?;
    let p = FisherSnedecor::new(df_between as f64, df_within as f64).ok()?.sf(f);
    Some(Anova { f, df_between, df_within, p })
}

/// Welch's test of whether two samples have the same mean.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Welch {
    /// The difference of the means over its standard error.
    pub t: f64,
    /// The degrees of freedom, by Welch and Satterthwaite's equation.
    pub df: f64,
    /// The two-sided chance of so large a difference if the means were equal.
    pub p: f64,
}

pub(crate) fn welch(a: &[f64], b: &[f64]) -> Option<Welch> {
    let [(error_a, df_a), (error_b, df_b)] = [a, b].map(|sample| {
        (standard_deviation(sample).powi(2) / sample.len() as f64, sample.len() as f64 - 1.0)
    });
    let t = Some((mean(a) - mean(b)) / (error_a + error_b).sqrt()).filter(|t| t.is_finite())?;
    let df = (error_a + error_b).powi(2) / (error_a.powi(2) / df_a + error_b.powi(2) / df_b);
    Some(Welch { t, df, p: 2.0 * StudentsT::new(0.0, 1.0, df).ok()?.sf(t.abs()) })
}

/// Wilcoxon's signed-rank test of whether paired differences lie round zero.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Wilcoxon {
    /// The differences that are not zero.
    pub pairs: usize,
    /// By the normal approximation, with ties allowed for. It is positive if the differences are.
    pub z: f64,
    /// The two-sided chance of one so large if they lay round zero.
    pub p: f64,
    /// The size of the effect: z² over the pairs.
    pub r_squared: f64,
}

pub(crate) fn wilcoxon(differences: &[f64]) -> Option<Wilcoxon> {
    let differences: Vec<f64> = differences.iter().copied().filter(|&step| step != 0.0).collect();
    let ranks = ranks(&differences.iter().map(|step| step.abs()).collect::<Vec<_>>());
    let signed: f64 = ranks.iter().zip(&differences).map(|(rank, &step)| rank.copysign(step)).sum();
    let spread = ranks.iter().map(|rank| rank * rank).sum::<f64>().sqrt();
    let (z, pairs) = (Some(signed / spread).filter(|z| z.is_finite())?, ranks.len());
    let p = 2.0 * Normal::standard().sf(z.abs());
    Some(Wilcoxon { pairs, z, p, r_squared: z * z / pairs as f64 })
}

/// The chance that a value of `higher` is above one of `lower`, with ties counting half.
pub(crate) fn auc(higher: &[f64], lower: &[f64]) -> f64 {
    let rank_sum: f64 = ranks(&[higher, lower].concat())[..higher.len()].iter().sum();
    let (count, others) = (higher.len() as f64, lower.len() as f64);
    (rank_sum - count * (count + 1.0) / 2.0) / (count * others)
}

/// Pearson's correlation.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Correlation {
    /// From -1 to 1.
    pub r: f64,
    /// The two-sided chance of one so strong if there were none.
    pub p: f64,
}

fn pearson(a: &[f64], b: &[f64]) -> Option<f64> {
    let (centre_a, centre_b) = (mean(a), mean(b));
    let product: f64 = a.iter().zip(b).map(|(a, b)| (a - centre_a) * (b - centre_b)).sum();
    Some(product / (squared_deviations(a) * squared_deviations(b)).sqrt()).filter(|r| r.is_finite())
}

pub(crate) fn correlation(points: &[(f64, f64)]) -> Option<Correlation> {
    let (a, b): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
    let (r, df) = (pearson(&a, &b)?, points.len() as f64 - 2.0);
    let t = r.abs() * (df / (1.0 - r * r).max(1e-12)).sqrt();
    Some(Correlation { r, p: 2.0 * StudentsT::new(0.0, 1.0, df).ok()?.sf(t) })
}

/// Kendall's tau of the second values, over the pairs whose first values differ (Bratko, Hristova
/// and Guid, equation 24.1). A tie counts as the mean of its two orders.
pub(crate) fn between_class_tau<A: Ord, B: PartialOrd>(items: &[(A, B)]) -> Option<f64> {
    let pairs = items.iter().flat_map(|low| {
        items.iter().filter(|high| high.0 > low.0).map(move |high| (&low.1, &high.1))
    });
    let (agreement, count) = pairs.fold((0_i64, 0_i64), |(sum, count), (low, high)| {
        (sum + i64::from(high > low) - i64::from(high < low), count + 1)
    });
    (count > 0).then(|| agreement as f64 / count as f64)
}

/// The value below which `share` of `sorted` lies, interpolating between neighbours.
pub(crate) fn quantile(sorted: &[f64], share: f64) -> Option<f64> {
    let place = share * sorted.len().checked_sub(1)? as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}

pub(crate) fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
}

/// Each value's rank from 1, with ties sharing their mean rank.
pub(crate) fn ranks(values: &[f64]) -> Vec<f64> {
    let sorted = sorted(values.iter().copied());
    let rank = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        (below + sorted.partition_point(|other| other <= value) + 1) as f64 / 2.0
    };
    values.iter().map(rank).collect()
}

/// Spearman's rank correlation. There is none if either side is constant.
pub(crate) fn rank_correlation(a: &[f64], b: &[f64]) -> Option<f64> {
    pearson(&ranks(a), &ranks(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank() {
        assert_eq!(ranks(&[30.0, 10.0, 30.0, 20.0]), [3.5, 1.0, 3.5, 2.0]);
    }

    #[test]
    fn rank_correlation_follows_the_textbook_formula() {
        // 1 - 6 * (1 + 1 + 1 + 1 + 0) / (5 * 24)
        let found = rank_correlation(&[1.0, 2.0, 3.0, 4.0, 50.0], &[2.0, 1.0, 4.0, 3.0, 5.0]);
        assert!((found.unwrap() - 0.8).abs() < 1e-12);
        assert_eq!(rank_correlation(&[1.0, 2.0], &[3.0, 3.0]), None);
    }

    #[test]
    fn anova_divides_the_two_variances() {
        // Between: 3 * (4 + 0 + 4) / 2. Within: 6 / 6. With 2 and 6 degrees, p = (1 + F / 3)^-3.
        let found =
            anova(&[vec![1.0, 2.0, 3.0], vec![3.0, 4.0, 5.0], vec![5.0, 6.0, 7.0]]).unwrap();
        assert_eq!((found.f, found.df_between, found.df_within), (12.0, 2, 6));
        assert!((found.p - 0.008).abs() < 1e-9);
        assert_eq!(anova(&[vec![1.0, 2.0]]), None);
    }

    #[test]
    fn welch_and_auc_follow_their_definitions() {
        // Both variances are 2, so the error is the root of 2. With 2 degrees, p = 1 - t / root(t² + 2).
        let found = welch(&[5.0, 7.0], &[1.0, 3.0]).unwrap();
        assert!((found.t - 8_f64.sqrt()).abs() < 1e-12 && (found.df - 2.0).abs() < 1e-12);
        assert!((found.p - (1.0 - 0.8_f64.sqrt())).abs() < 1e-9);
        assert_eq!(auc(&[2.0, 3.0], &[1.0, 2.0]), 3.5 / 4.0);
    }

    #[test]
    fn wilcoxon_follows_the_textbook_formula() {
        // The negative ranks sum to 2. With n = 5, the mean is 7.5 and the variance 5 * 6 * 11 / 24.
        let found = wilcoxon(&[1.0, -2.0, 0.0, 3.0, 4.0, 9.0]).unwrap();
        assert!((found.z - 5.5 / 13.75_f64.sqrt()).abs() < 1e-12 && found.pairs == 5);
        assert!((found.p - 0.138).abs() < 1e-3);
        assert_eq!(wilcoxon(&[0.0]), None);
    }

    #[test]
    fn quantiles_interpolate() {
        assert_eq!(quantile(&[10.0, 20.0, 40.0], 0.75), Some(30.0));
        assert_eq!(quantile(&[], 0.5), None);
    }
}
