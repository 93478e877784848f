//! The model, through its public interface.

mod patterns;
mod symmetry;
mod terms;
