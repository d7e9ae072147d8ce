import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Age: ");
        int age = scan.nextInt();
        int price;

        if (age < 5) {
            price = 0;
        }
        else if (age < 18) {
            price = 7;
        }
        else if (age < 65) {
            price = 12;
        }
        else {
            price = 8;
        }
        System.out.println("Ticket price: " + price + " pounds");
    }
}
