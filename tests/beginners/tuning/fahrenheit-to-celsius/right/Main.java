import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);

        System.out.print("Enter the temperature in Fahrenheit: ");
        double fahrenheit = input.nextDouble();

        // convert to celsius
        double celsius = (5.0 / 9) * (fahrenheit - 32);

        System.out.printf("%.1f F is %.1f C%n", fahrenheit, celsius);
    }
}
