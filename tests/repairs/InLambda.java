// Repair: Change `n > least` to `n >= least`.
public class InLambda {
    static long countFrom(java.util.List<Integer> numbers, int least) {
        return numbers.stream().filter(n -> n > least).count();
    }

    public static void main(String[] args) {
        assert countFrom(java.util.List.of(1, 5, 6, 9), 5) == 3;
        assert countFrom(java.util.List.of(4, 2), 9) == 0;
    }
}
