import java.util.Scanner;

public class Main {
	static final int NORMAL_HOURS = 40;

	public static void main(String[] args) {
		Scanner keyboard = new Scanner(System.in);
		System.out.print("Hours worked: ");
		double hours = keyboard.nextDouble();
		System.out.print("Hourly rate: ");
		double rate = keyboard.nextDouble();

		double pay;
		if (hours > NORMAL_HOURS) {
			// time and a half for the extra hours
			pay = NORMAL_HOURS * rate + (hours - NORMAL_HOURS) * rate * 1.5;
		} else {
			pay = hours * rate;
		}
		System.out.printf("Gross pay: $%.2f%n", pay);
	}
}
