/** In the place of an attribute to colour the graph by, it asks for the changes. */
export const byChange = "±";
