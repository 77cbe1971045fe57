package dev.plumbline.estimation.adaptive;

/** A transition that mixes two states: they become a·first + b·second, and c·first + d·second. */
final class Mix implements Transition {
    int first;
    int second;
    double a;
    double b;
    double c;
    double d;

    Mix set(int first, int second, double a, double b, double c, double d) {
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
}
