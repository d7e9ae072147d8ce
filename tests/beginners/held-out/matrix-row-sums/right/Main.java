import java.util.Scanner;

public class Main {
	public static void main(String[] args){
		Scanner sc = new Scanner(System.in);
		int r = sc.nextInt();
		int c = sc.nextInt();
		int[][] m = new int[r][c];
		for(int i=0;i<r;i++){
			for(int j=0;j<c;j++){
				m[i][j] = sc.nextInt();
			}
		}
		for(int i=0;i<r;i++){
			int sum = 0;
			for(int j=0;j<c;j++){
				sum += m[i][j];
			}
			System.out.println("Row " + (i+1) + ": " + sum);
		}
	}
}
