import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner input = new Scanner(System.in);
		System.out.print("Bacteria at the start: ");
		int population = input.nextInt();
		System.out.print("Target: ");
		int target = input.nextInt();
		int hours = 0;
		while (population < target)
			population = population * 2;
			hours++;
		System.out.println("After " + hours " hours there are " + population + " bacteria");
	}
}
