/** A property test changes the marked operators, the arguments and the assertion. */
public class Fold {
    static int fold(int count, int step) {
        int total = 50;
        for (int i = 1; i <= count; i++) {
            if (i < /* test */ step) {
                total = total + /* op */ i;
            }
        }
        return total;
    }

    public static void main(String[] args) {
        int result = fold(0, 0);
        System.out.print(result);
        assert true;
    }
}
