import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		System.out.print("Units used: ");
		int units = sc.nextInt();
		double bill;

		// three price bands
		if (units <= 100) {
			bill = units * 0.50;
		} else if (units <= 200) {
			bill = 50 + (units - 100) * 0.75;
		} else {
			bill = 125 + (units - 100) * 1.02;
		}
		System.out.printf("Amount due: %.2f%n", bill);
	}
}
