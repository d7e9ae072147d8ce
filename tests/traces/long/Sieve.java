/** Many short statements over one large array. */
public class Sieve {
    public static void main(String[] args) {
        boolean[] struck = new boolean[1_500_000];
        int primes = 0;
        for (int number = 2; number < struck.length; number++) {
            if (struck[number]) continue;
            primes++;
            for (int multiple = 2 * number; multiple < struck.length; multiple += number) {
                struck[multiple] = true;
            }
        }
        System.out.println(primes);
    }
}
