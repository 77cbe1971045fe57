package dev.plumbline.estimation.filter;

/** A transition that mixes two states by a 2×2 matrix, and leaves the rest alone. */
final class PairTransition implements Transition {
    int first;
    int second;
    private double a;
    private double b;
    private double c;
    private double d;

    /** The first state becomes a·first + b·second, and the second c·first + d·second. */
    PairTransition set(int first, int second, double a, double b, double c, double d) {
        this.first = first;
        this.second = second;
        this.a = a;
        this.b = b;
        this.c = c;
        this.d = d;
        return this;
    }

    @Override
    public void apply(double[] errors) {
        double one = errors[first];
        double other = errors[second];
        errors[first] = a * one + b * other;
        errors[second] = c * one + d * other;
    }

    @Override
    public Transition copy() {
        return new PairTransition().set(first, second, a, b, c, d);
    }
}
