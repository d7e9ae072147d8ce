import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Distance (km): ");
        double distance = input.nextDouble();
        System.out.print("Litres per 100 km: ");
        double usage = input.nextDouble();
        System.out.print("Price per litre: ");
        double pricePerLitre = input.nextDouble();

        double litres = distance / 100 * usage;
        double cost = litres * priceperLitre;
        System.out.printf("Fuel needed: %.1f litres%n", litres);
        System.out.printf("Cost: %d%n", cost);
    }
}
