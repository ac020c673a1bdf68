// The normal hierarchical model: x_j ~ N(θ_j, v_j), θ_j ~ N(μ, τ²), and a flat prior for μ.

/** Given τ: the likelihood L(τ), the mean of μ, and each effect's weight, mean and sd. */
function givenSpread(tau, { results, errors }) {
  const precisions = errors.map((error) => 1 / (error ** 2 + tau ** 2));
  const V = 1 / sum(precisions);
  const centre = V * sum(precisions.map((p, j) => p * results[j]));
  const logs = precisions.map((p, j) => Math.log(p) - p * (results[j] - centre) ** 2);
  function effect(j) {
    const w = tau ** 2 * precisions[j];
    const variance = w * errors[j] ** 2 + (1 - w) ** 2 * V;
    return { w, mean: centre + w * (results[j] - centre), sd: Math.sqrt(variance) };
  }
  return { likelihood: Math.sqrt(V) * Math.exp(sum(logs) / 2), centre, effect };
}

/** ∫ f from 0 to `end`, by Simpson's rule in u = τ / (τ + 5), which brings infinity to 1. */
function integrate(f, end = 1e4) {
  const steps = 160;
  const h = end / (end + 5) / steps;
  const term = (i) => {
    const weight = i === 0 || i === steps ? 1 : i % 2 ? 4 : 2;
    return (weight * 5 * f((5 * i * h) / (1 - i * h))) / (1 - i * h) ** 2;
  };
  return (h / 3) * sum(upTo(steps).map(term));
}

function spreadPosterior({ prior, scale }, data) {
  const hyperprior = (tau) => (prior === "flat" ? 1 : 1 / (1 + (tau / scale) ** 2));
  const unscaled = (tau) => hyperprior(tau) * givenSpread(tau, data).likelihood;
  const total = integrate(unscaled);
  const pdf = (tau) => unscaled(tau) / total;
  const cdf = (tau) => integrate(pdf, tau);
  return {
    pdf,
    cdf,
    median: solve((tau) => cdf(tau) - 0.5, 0, data.widest, { slope: pdf, start: 1, scale: 1 }),
    average: (g) => integrate((tau) => g(tau) * pdf(tau)),
  };
}

const explorer = {
  view(settings, data) {
    const { names, results, widest } = data;
    const tau = settings.spread;
    const posterior = spreadPosterior(settings, data);
    const { centre, effect } = givenSpread(tau, data);
    const effects = names.map((_, j) => effect(j));
    const z = normal(0, 1).quantile(0.975);
    const intervals = effects.map(({ mean, sd }) => [mean - z * sd, mean + z * sd]);
    const means = effects.map(({ mean }) => mean);
    const overall = posterior.average((spread) => givenSpread(spread, data).effect(0).mean);
    const below = posterior.cdf(tau);
    const row = (j) => names.length - 1 - j;
    const inRows = (values) => values.map((value, j) => [value, row(j)]);
    const shared = { size: "half", height: 250 };
    return {
      charts: [
        {
          ...shared,
          description: `The posterior of τ, whose median is ${formatNumber(posterior.median)}.`,
          x: { label: "Standard deviation τ", range: [0, widest] },
          y: { label: "Density" },
          drag: "spread",
          marks: [
            curve("posterior", "Posterior of τ", posterior.pdf),
            region("posterior", null, [0, tau], posterior.pdf),
            handle("Chosen τ", tau),
          ],
        },
        {
          ...shared,
          description: "Each school's own result, and its posterior mean and interval at this τ.",
          x: { label: "Effect of coaching", range: [-32, 58] },
          y: { rows: names.toReversed() },
          margins: { left: 24 },
          marks: [
            vertical("reference", "Mean of μ", centre),
            segments("posterior hit", "95% interval", intervals.map((ends, j) => ({ row: row(j), ends }))),
            dots("likelihood", "Own result", inRows(results), "triangle"),
            dots("posterior", "Mean, given τ", inRows(means)),
          ],
        },
      ],
      readouts: [
        ["weight", "Weight on A's own result", effects[0].w],
        ["first_mean", "Mean of A, given τ", means[0]],
        ["first_interval", "Its 95% interval", intervals[0]],
        ["means", "The eight means, given τ", [Math.min(...means), Math.max(...means)]],
        ["centre", "Mean of μ, given τ", centre],
        ["below", "Probability of a smaller τ", below],
        ["median", "Posterior median of τ", posterior.median],
        ["first_overall", "Mean of A, over all τ", overall],
      ],
      summary:
        `At τ = ${tidy(tau)}, school A keeps ${percent(effects[0].w)} of its distance from the mean of μ. ` +
        `The posterior probability of a larger τ is ${percent(1 - below)}.`,
    };
  },
};
