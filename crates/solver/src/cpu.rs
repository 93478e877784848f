//! Running code that is compiled for the processor's newer instructions, where it has them.

// A function that enables features can be called only with `unsafe`, once they are detected.
#![allow(unsafe_code)]

/// Runs `work`, with population counts and BMI's bit scans if there are any. Only what is inlined
/// into it gains, so it should be marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn tuned<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_bit_instructions() {
        #[target_feature(enable = "popcnt,bmi1,bmi2")]
        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has each of these features, as was just found.
        return unsafe { compiled(work) };
    }
    plain(work)
}

#[cfg_attr(target_arch = "x86_64", inline(never))]
fn plain<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn has_bit_instructions() -> bool {
    static IS_SO: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
    });
    #[cfg(test)]
    if IS_WITHHELD.get() {
        return false;
    }
    *IS_SO
}

#[cfg(test)]
thread_local! {
    /// Makes this thread run the code for older processors.
    pub(crate) static IS_WITHHELD: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}
