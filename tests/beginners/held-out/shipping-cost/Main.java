import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner input = new Scanner(System.in);
		System.out.print("Parcel weight in kg: ");
		double kg = input.nextDouble();
		double cost;

		if (kg > 2) {
			cost = 6.50;
		} else if (kg > 10) {
			cost = 14.00;
		} else if (kg > 20) {
			cost = 25.00;
		} else {
			cost = 3.20;
		}
		System.out.printf("Shipping: $%.2f%n", cost);
	}
}
