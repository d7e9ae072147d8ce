import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Amount owed: ");
        int owed = input.nextInt();
        System.out.print("Monthly payment: ");
        int payment = input.nextInt();

        int month = 0;
        while (owed > 0) {
            owed -= payment;
            month++;
        }
        System.out.println("Paid off in " + month + " months.");
    }
}
