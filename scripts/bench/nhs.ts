export async function nhsMatrices() {}
