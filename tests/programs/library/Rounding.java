import java.util.function.DoubleUnaryOperator;

/** Results of Math that StrictMath rounds otherwise, and its special cases. */
public class Rounding {
    public static void main(String[] args) {
        System.out.println(100 * Math.pow(1.05, 10) + " " + (Math.exp(1) == Math.E) + " " + StrictMath.exp(1));
        double inf = Double.POSITIVE_INFINITY;
        double[] special = {0, -0.0, 1, -1, 2, -3, 0.5, 8, 1000, Double.MIN_VALUE, inf, -inf, Double.NaN};
        DoubleUnaryOperator[] functions = {
            Math::sin, Math::cos, Math::tan, Math::tanh, Math::exp, Math::log, Math::log10, Math::cbrt
        };
        for (double x : special) {
            for (DoubleUnaryOperator function : functions) System.out.print(function.applyAsDouble(x) + " ");
            for (double y : special) System.out.print(Math.pow(x, y) + " ");
            System.out.println();
        }
    }
}
