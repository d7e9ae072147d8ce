import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("How many days late is the book? ");
        int days = sc.nextInt();
        double fine = 0;
        if (days > 14) {
            fine = days * 1.00;
        } else if (days > 7) {
            fine = days * 0.50;
        } else if (days > 0) {
            fine = days * 0.25;
        }
        if (fine == 0) {
            System.out.println("No fine, thank you!");
        } else {
            System.out.printf("Your fine is $%.2f%n", fine);
        }
    }
}
