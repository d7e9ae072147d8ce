import java.util.Scanner;

public class Main {
	public static void main(String[] args){
		Scanner input = new Scanner(System.in);
		System.out.println("Amount in cents:");
		int cents = input.nextInt();

		int quarters = cents / 25;
		cents = cents % 25;
		int dimes = cents / 10;
		cents = cents / 10;
		int nickels = cents / 5;
		int pennies = cents % 5;

		System.out.println("Quarters: " + quarters);
		System.out.println("Dimes: " + dimes);
		System.out.println("Nickels: " + dimes);
		System.out.println("Pennies: " + pennies);
	}
}
