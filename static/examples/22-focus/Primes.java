import java.util.*;

public class Primes {
    static boolean isPrime(int number) {
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) return false;
        }
        return true;
    }

    static void report(List<Integer> primes, int gap) {
        int last = primes.size() - 1;
        while (primes.get(last) - primes.get(last - 1) != gap) last--;
        System.out.println(primes.get(last - 1) + " and " + primes.get(last));
    }

    public static void main(String[] args) {
        List<Integer> primes = new ArrayList<>();
        for (int number = 2; number < 200_000; number++) {
            if (isPrime(number)) primes.add(number);
        }
        report(primes, 2);
    }
}
