import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Limit: ");
        int limit = sc.nextInt();
        int found = 0;
        boolean prime = true;
        for (int n = 2; n < limit; n++) {
            for (int d = 2; d < n; d++) {
                if (n % d == 0) {
                    prime = false;
                }
            }
            if (prime) {
                System.out.print(n + " ");
                found++;
            }
        }
        System.out.println();
        System.out.println(found + " primes below " + limit);
    }
}
