import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Choose A, B or C: ");
        char choice = sc.next().toUpperCase().charAt(0);

        if (choice == 'A') {
            System.out.println("Crisps, 90p");
        } else if (choice == 'B') {
            System.out.println("Chocolate, 75p");
        } else if (choice == 'C') {
            System.out.println("Water, 60p");
        } else {
            System.out.println("Sold out");
        }
    }
}
