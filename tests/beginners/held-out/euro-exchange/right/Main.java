import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Dollars: ");
        double dollars = sc.nextDouble();
        System.out.print("Euros per dollar: ");
        double rate = sc.nextDouble();

        double euros = dollars * rate;
        System.out.printf("You get %.2f euros%n", euros);
    }
}
