import java.util.Scanner;

public class Main {
    public static boolean isPrime(int n) {
        if (n < 2) {
            return false;
        }
        for (int i = 1; i <= n; i++) {
            if (n % i == 0) {
                return false;
            }
        }
        return true;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Number: ");
        int n = sc.nextInt();
        if (isPrime(n))
            System.out.println(n + " is prime");
        else
            System.out.println(n + " is not prime");
    }
}
