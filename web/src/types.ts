import type { components } from "./schema";

/** The server's replies. Moves are UCI. */
export type Schemas = components["schemas"];

export type Report = Schemas["Record"];
export type Posed = Schemas["Posed"];
export type Presentation = Schemas["Presentation"];
export type Ruling = Schemas["Ruling"];
export type Attack = Schemas["Attack"];
export type Variation = Schemas["Variation"];
export type TreeNode = Schemas["TreeNode"];
export type Shelf = Schemas["Shelf"];
export type ShelfRow = Schemas["ShelfRow"];
export type Pupil = Schemas["Pupil"];
export type Job = Schemas["Job"];
export type Side = Schemas["Side"];
