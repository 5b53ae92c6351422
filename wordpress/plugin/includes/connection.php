<?php
/**
 * Tries the settings against the server. It only reads, so it creates no player and fixes no edition's puzzle.
 *
 * @package Slideboard
 */

namespace Slideboard;

defined( 'ABSPATH' ) || exit;

const TIMEOUT_SECONDS = 5;

/**
 * Reads from the API.
 *
 * @param string $path    A route below /api/v1.
 * @param string $field   A field that a Slideboard's reply has.
 * @param array  $headers The request's headers.
 * @return array|\WP_Error The reply, or the cause of the failure.
 */
function read_api( string $path, string $field, array $headers = array() ) {
	$reply = wp_remote_get(
		settings()['address'] . "/api/v1$path",
		array(
			'headers'     => $headers,
			'redirection' => 0,
			'timeout'     => TIMEOUT_SECONDS,
		)
	);
	if ( is_wp_error( $reply ) ) {
		/* translators: %s: the network's error. */
		return new \WP_Error( 'unreachable', sprintf( __( 'WordPress cannot reach this address: %s', 'slideboard' ), $reply->get_error_message() ) );
	}
	$status = wp_remote_retrieve_response_code( $reply );
	$body   = (array) json_decode( wp_remote_retrieve_body( $reply ), true );
	if ( 200 === $status && isset( $body[ $field ] ) ) {
		return $body;
	}
	if ( is_string( $body['detail'] ?? null ) ) {
		/* translators: %s: the server's reason, in English. */
		return new \WP_Error( 'refused', sprintf( __( 'The server refused: %s', 'slideboard' ), $body['detail'] ) );
	}
	/* translators: %d: an HTTP status. */
	return new \WP_Error( 'foreign', sprintf( __( 'This address answers, but not as a Slideboard server (HTTP %d).', 'slideboard' ), $status ) );
}

/** The kind of notice to show, and its text. */
function check_connection(): array {
	$settings = settings();
	if ( '' === $settings['address'] ) {
		return array( 'info', __( 'Enter the address of your Slideboard server to begin.', 'slideboard' ) );
	}
	$about = '' === $settings['edition'] ? read_api( '/today', 'puzzles' ) : read_api( '/editions/' . $settings['edition'], 'players' );
	if ( is_wp_error( $about ) ) {
		return array( 'error', $about->get_error_message() );
	}
	if ( ! ranks_members() ) {
		if ( 'vouched' === ( $about['players'] ?? '' ) ) {
			return array( 'warning', __( 'Connected, but this edition ranks only members. Nobody is ranked until you enter its signing secret.', 'slideboard' ) );
		}
		return array( 'success', __( 'Connected. Everyone plays as a guest. To rank members under their names, enter both an edition and its signing secret.', 'slideboard' ) );
	}
	$player = read_api( '/players/me', 'name', array( 'Authorization' => 'Bearer ' . sign_token( wp_get_current_user() ) ) );
	if ( is_wp_error( $player ) ) {
		return array( 'error', $player->get_error_message() );
	}
	/* translators: 1: the edition's title, 2: the user's name in the rankings. */
	return array( 'success', sprintf( __( 'Connected to %1$s. Members are ranked under their names, and yours is %2$s.', 'slideboard' ), $about['title'], $player['name'] ) );
}
