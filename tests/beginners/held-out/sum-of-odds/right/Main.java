import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("From: ");
        int from = sc.nextInt();
        System.out.print("To: ");
        int to = sc.nextInt();

        int sum = 0;
        for (int i = from; i <= to; i++) {
            if (i % 2 != 0) {
                sum += i;
            }
        }
        System.out.println("Sum of the odd numbers: " + sum);
    }
}
